// The reductions and scans.
#include "api/collective_forms.hpp"

#include <algorithm>
#include <numeric>

using namespace minimpi;

namespace {

struct Reduction {
    const void* sendbuf;
    void* recvbuf;
    MPI_Datatype type;
    MPI_Op op;

    // Also gives the schedule its operator.
    coll::Operands operands(coll::Schedule& schedule, std::int64_t input_count,
                            std::int64_t output_count) const {
        const bool in_place = sendbuf == MPI_IN_PLACE;
        coll::Operands checked{api::checked_block(in_place ? recvbuf : sendbuf, input_count, type),
                               api::checked_block(recvbuf, output_count, type), in_place};
        api::require_distinct_buffers(sendbuf, recvbuf, checked.output.bytes());
        schedule.op = reduction_from(op, *checked.input.type);
        return checked;
    }

    // On an intercommunicator, where each group gets the result of the other's operands.
    coll::Block operand_for_remote_group(coll::Schedule& schedule, std::int64_t count) const {
        require(sendbuf != MPI_IN_PLACE, MPI_ERR_BUFFER,
                "MPI_IN_PLACE is not allowed on an intercommunicator");
        return operands(schedule, count, 0).input;
    }

    void write_between_groups(coll::Schedule& schedule, std::int64_t count, std::int64_t first,
                              std::int64_t output_count) const {
        const coll::Block input = operand_for_remote_group(schedule, count);
        const coll::Block output = operands(schedule, count, output_count).output;
        coll::plan_exchange(schedule, coll::Blocks(schedule.size, input), {});
        coll::plan_fold_of_remote_group(schedule, input, first, output);
    }
};

void write_reduce_between_groups(coll::Schedule& schedule, const Reduction& call, int count,
                                 int root) {
    if (api::take_root(schedule, root)) {
        const coll::Block output = api::checked_block(call.recvbuf, count, call.type);
        schedule.op = reduction_from(call.op, *output.type);
        coll::plan_fold_of_remote_group(schedule, output, 0, output);
    } else if (root != MPI_PROC_NULL) {
        schedule.send(root, call.operand_for_remote_group(schedule, count));
    }
}

void write_reduce(coll::Schedule& schedule, const Reduction& call, int count, int root) {
    if (schedule.comm.is_inter())
        return write_reduce_between_groups(schedule, call, count, root);
    const bool is_root = api::take_root(schedule, root);
    require(is_root || call.sendbuf != MPI_IN_PLACE || count == 0, MPI_ERR_BUFFER,
            "only the root may pass MPI_IN_PLACE");
    coll::plan_reduce(schedule, call.operands(schedule, count, is_root ? count : 0), root);
}

void write_allreduce(coll::Schedule& schedule, const Reduction& call, int count) {
    if (schedule.comm.is_inter())
        return call.write_between_groups(schedule, count, 0, count);
    coll::plan_allreduce(schedule, call.operands(schedule, count, count));
}

void write_scan(coll::Schedule& schedule, const Reduction& call, int count, coll::Prefix prefix) {
    require_intracommunicator(schedule.comm);
    const bool has_result = prefix == coll::Prefix::inclusive || schedule.rank != 0;
    coll::plan_scan(schedule, call.operands(schedule, count, has_result ? count : 0), prefix);
}

void write_reduce_scatter(coll::Schedule& schedule, const Reduction& call,
                          std::span<const int> counts) {
    const std::int64_t total = std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
    require(std::ranges::min(counts) >= 0, MPI_ERR_COUNT, "a count is negative");
    if (schedule.comm.is_inter())
        return call.write_between_groups(
            schedule, total,
            std::accumulate(counts.begin(), counts.begin() + schedule.rank, std::int64_t{0}),
            counts[schedule.rank]);
    const coll::Operands operands = call.operands(schedule, total, counts[schedule.rank]);
    coll::Blocks shares;
    shares.reserve(counts.size());
    std::int64_t first = 0;
    for (const int count : counts) {
        shares.push_back(operands.input.slice(first, count));
        first += count;
    }
    coll::plan_reduce_scatter(schedule, operands, shares);
}

} // namespace

MINIMPI_COLLECTIVE(Reduce, Ireduce,
                   (const void* sendbuf, void* recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                    int root, MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, recvbuf, count, datatype, op, root),
                   write_reduce(schedule, {sendbuf, recvbuf, datatype, op}, count, root))

MINIMPI_COLLECTIVE(Allreduce, Iallreduce,
                   (const void* sendbuf, void* recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                    MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, recvbuf, count, datatype, op),
                   write_allreduce(schedule, {sendbuf, recvbuf, datatype, op}, count))

MINIMPI_COLLECTIVE(Scan, Iscan,
                   (const void* sendbuf, void* recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                    MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, recvbuf, count, datatype, op),
                   write_scan(schedule, {sendbuf, recvbuf, datatype, op}, count,
                              coll::Prefix::inclusive))

MINIMPI_COLLECTIVE(Exscan, Iexscan,
                   (const void* sendbuf, void* recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                    MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, recvbuf, count, datatype, op),
                   write_scan(schedule, {sendbuf, recvbuf, datatype, op}, count,
                              coll::Prefix::exclusive))

MINIMPI_COLLECTIVE(Reduce_scatter, Ireduce_scatter,
                   (const void* sendbuf, void* recvbuf, const int recvcounts[],
                    MPI_Datatype datatype, MPI_Op op, MPI_Comm comm),
                   MINIMPI_NEVER_REPEATS,
                   write_reduce_scatter(schedule, {sendbuf, recvbuf, datatype, op},
                                        api::array(recvcounts, schedule.comm.size())))

MINIMPI_COLLECTIVE(Reduce_scatter_block, Ireduce_scatter_block,
                   (const void* sendbuf, void* recvbuf, int recvcount, MPI_Datatype datatype,
                    MPI_Op op, MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, recvbuf, recvcount, datatype, op),
                   write_reduce_scatter(schedule, {sendbuf, recvbuf, datatype, op},
                                        std::vector<int>(schedule.comm.size(), recvcount)))
