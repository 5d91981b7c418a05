// Barrier, broadcast, and the gathers, scatters and all-to-alls.
#include "api/collective_forms.hpp"

using namespace minimpi;

namespace {

// A buffer's arguments, unchecked: on some ranks and in some calls they mean nothing.
struct OneBlock {
    const void* buffer;
    int count;
    MPI_Datatype type;

    bool in_place() const { return buffer == MPI_IN_PLACE; }
    coll::Block block() const { return api::checked_block(buffer, count, type); }
    coll::Blocks blocks(int ranks) const { return coll::consecutive_blocks(block(), ranks); }
};

// Displacements are in elements if Types is one datatype, and in bytes if it is an array of them.
template <class Types>
struct VaryingBlocks {
    const void* buffer;
    const int* counts;
    const int* displacements;
    Types types;

    coll::Blocks blocks(int ranks) const {
        coll::Blocks result(ranks);
        for (int rank = 0; rank < ranks; ++rank) {
            const int count = api::array(counts, ranks)[rank];
            const int displacement = api::array(displacements, ranks)[rank];
            if constexpr (std::is_same_v<Types, MPI_Datatype>) {
                result[rank] = api::checked_block(buffer, count, types).slice(displacement, count);
            } else if (count != 0) { // programs often pass MPI_DATATYPE_NULL for an empty block
                result[rank] = api::checked_block(buffer, count, api::array(types, ranks)[rank]);
                result[rank].base = Datatype::displaced(buffer, displacement);
            }
        }
        return result;
    }
};
using VBlocks = VaryingBlocks<MPI_Datatype>;
using WBlocks = VaryingBlocks<const MPI_Datatype*>;

struct Division {
    coll::Block mine;
    coll::Blocks all;
};

template <class All>
Division divide(const coll::Schedule& schedule, const OneBlock& mine, const All& all,
                bool has_all) {
    if (!has_all)
        return {mine.block()};
    coll::Blocks blocks = all.blocks(schedule.size);
    return {mine.in_place() ? blocks[schedule.rank] : mine.block(), std::move(blocks)};
}

template <class All>
void write_gather(coll::Schedule& schedule, const OneBlock& send, const All& receive, int root) {
    const auto [mine, all] = divide(schedule, send, receive, api::take_root(schedule, root));
    coll::plan_gather(schedule, mine, all, root);
}

template <class All>
void write_scatter(coll::Schedule& schedule, const All& send, const OneBlock& receive, int root) {
    const auto [mine, all] = divide(schedule, receive, send, api::take_root(schedule, root));
    coll::plan_scatter(schedule, all, mine, root);
}

template <class All>
void write_allgather(coll::Schedule& schedule, const OneBlock& send, const All& receive) {
    const auto [mine, all] = divide(schedule, send, receive, true);
    coll::plan_allgather(schedule, mine, all);
}

template <class All>
void write_alltoall(coll::Schedule& schedule, const All& send, const All& receive) {
    const coll::Blocks incoming = receive.blocks(schedule.size);
    if (send.buffer == MPI_IN_PLACE) {
        coll::plan_alltoall_in_place(schedule, incoming);
        return;
    }
    // With displacements, one buffer can serve both directions without overlap.
    if constexpr (std::is_same_v<All, OneBlock>)
        api::require_distinct_buffers(send.buffer, receive.buffer, coll::total_bytes(incoming));
    coll::plan_alltoall(schedule, send.blocks(schedule.size), incoming);
}

void write_broadcast(coll::Schedule& schedule, const OneBlock& data, int root) {
    api::take_root(schedule, root);
    coll::plan_broadcast(schedule, data.block(), root);
}

} // namespace

MINIMPI_COLLECTIVE(Barrier, Ibarrier, (MPI_Comm comm), coll::plan_barrier(schedule))

MINIMPI_COLLECTIVE(Bcast, Ibcast,
                   (void* buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm),
                   write_broadcast(schedule, {buffer, count, datatype}, root))

MINIMPI_COLLECTIVE(Gather, Igather,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm),
                   write_gather(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                OneBlock{recvbuf, recvcount, recvtype}, root))

MINIMPI_COLLECTIVE(Gatherv, Igatherv,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, int root,
                    MPI_Comm comm),
                   write_gather(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                VBlocks{recvbuf, recvcounts, rdispls, recvtype}, root))

MINIMPI_COLLECTIVE(Scatter, Iscatter,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm),
                   write_scatter(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                 OneBlock{recvbuf, recvcount, recvtype}, root))

MINIMPI_COLLECTIVE(Scatterv, Iscatterv,
                   (const void* sendbuf, const int sendcounts[], const int sdispls[],
                    MPI_Datatype sendtype, void* recvbuf, int recvcount, MPI_Datatype recvtype,
                    int root, MPI_Comm comm),
                   write_scatter(schedule, VBlocks{sendbuf, sendcounts, sdispls, sendtype},
                                 OneBlock{recvbuf, recvcount, recvtype}, root))

MINIMPI_COLLECTIVE(Allgather, Iallgather,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, MPI_Comm comm),
                   write_allgather(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                   OneBlock{recvbuf, recvcount, recvtype}))

MINIMPI_COLLECTIVE(Allgatherv, Iallgatherv,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    const int recvcounts[], const int rdispls[], MPI_Datatype recvtype,
                    MPI_Comm comm),
                   write_allgather(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                   VBlocks{recvbuf, recvcounts, rdispls, recvtype}))

MINIMPI_COLLECTIVE(Alltoall, Ialltoall,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, MPI_Comm comm),
                   write_alltoall(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                  OneBlock{recvbuf, recvcount, recvtype}))

MINIMPI_COLLECTIVE(Alltoallv, Ialltoallv,
                   (const void* sendbuf, const int sendcounts[], const int sdispls[],
                    MPI_Datatype sendtype, void* recvbuf, const int recvcounts[],
                    const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm),
                   write_alltoall(schedule, VBlocks{sendbuf, sendcounts, sdispls, sendtype},
                                  VBlocks{recvbuf, recvcounts, rdispls, recvtype}))

MINIMPI_COLLECTIVE(Alltoallw, Ialltoallw,
                   (const void* sendbuf, const int sendcounts[], const int sdispls[],
                    const MPI_Datatype sendtypes[], void* recvbuf, const int recvcounts[],
                    const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm),
                   write_alltoall(schedule, WBlocks{sendbuf, sendcounts, sdispls, sendtypes},
                                  WBlocks{recvbuf, recvcounts, rdispls, recvtypes}))
