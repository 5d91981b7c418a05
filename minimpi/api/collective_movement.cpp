// Barrier, broadcast, and the gathers, scatters and all-to-alls, among all or among neighbours.
#include "api/collective_forms.hpp"
#include "topology/topology.hpp"

using namespace minimpi;

namespace {

// A buffer's arguments, unchecked: on some ranks and in some calls they mean nothing.
struct OneBlock {
    const void* buffer;
    int count;
    MPI_Datatype type;

    bool in_place() const { return buffer == MPI_IN_PLACE; }
    coll::Block block() const { return api::checked_block(buffer, count, type); }
    coll::Blocks blocks(int ranks) const {
        return ranks == 0 ? coll::Blocks() : coll::consecutive_blocks(block(), ranks);
    }
};

// Displacements are in elements if Types is one datatype, and in bytes if it is an array of them.
template <class Types, class Displacement = int>
struct VaryingBlocks {
    const void* buffer;
    const int* counts;
    const Displacement* displacements;
    Types types;

    coll::Blocks blocks(int ranks) const {
        coll::Blocks result(ranks);
        for (int rank = 0; rank < ranks; ++rank) {
            const int count = api::array(counts, ranks)[rank];
            const Displacement displacement = api::array(displacements, ranks)[rank];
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
using WideWBlocks = VaryingBlocks<const MPI_Datatype*, MPI_Aint>;

// An allgather's one block, which goes to every peer.
struct SameBlock : OneBlock {
    coll::Blocks blocks(int ranks) const {
        return ranks == 0 ? coll::Blocks() : coll::Blocks(ranks, block());
    }
};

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
    const bool is_root = api::take_root(schedule, root);
    if (!schedule.comm.is_inter()) {
        const auto [mine, all] = divide(schedule, send, receive, is_root);
        coll::plan_gather(schedule, mine, all, root);
    } else if (is_root) {
        coll::plan_exchange(schedule, {}, receive.blocks(schedule.size));
    } else if (root != MPI_PROC_NULL) {
        schedule.send(root, send.block());
    }
}

template <class All>
void write_scatter(coll::Schedule& schedule, const All& send, const OneBlock& receive, int root) {
    const bool is_root = api::take_root(schedule, root);
    if (!schedule.comm.is_inter()) {
        const auto [mine, all] = divide(schedule, receive, send, is_root);
        coll::plan_scatter(schedule, all, mine, root);
    } else if (is_root) {
        coll::plan_exchange(schedule, send.blocks(schedule.size), {});
    } else if (root != MPI_PROC_NULL) {
        schedule.receive(root, receive.block());
    }
}

template <class Send, class Receive>
void write_between_groups(coll::Schedule& schedule, const Send& send, const Receive& receive) {
    coll::plan_exchange(schedule, send.blocks(schedule.size), receive.blocks(schedule.size));
}

template <class Send, class Receive>
void write_among_neighbours(coll::Schedule& schedule, const Send& send, const Receive& receive) {
    const Topology& topology = topology_of(schedule.comm);
    coll::plan_neighbour_exchange(schedule,
                                  send.blocks(static_cast<int>(topology.destinations.size())),
                                  receive.blocks(static_cast<int>(topology.sources.size())));
}

template <class All>
void write_allgather(coll::Schedule& schedule, const OneBlock& send, const All& receive) {
    if (schedule.comm.is_inter())
        return write_between_groups(schedule, SameBlock{send}, receive);
    const auto [mine, all] = divide(schedule, send, receive, true);
    coll::plan_allgather(schedule, mine, all);
}

template <class All>
void write_alltoall(coll::Schedule& schedule, const All& send, const All& receive) {
    if (schedule.comm.is_inter())
        return write_between_groups(schedule, send, receive);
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
    if (schedule.comm.is_inter())
        return write_scatter(schedule, SameBlock{data}, data, root);
    api::take_root(schedule, root);
    coll::plan_broadcast(schedule, data.block(), root);
}

void write_barrier(coll::Schedule& schedule) {
    if (schedule.comm.is_inter())
        coll::plan_barrier_between_groups(schedule);
    else
        coll::plan_barrier(schedule);
}

} // namespace

MINIMPI_COLLECTIVE(Barrier, Ibarrier, (MPI_Comm comm), MINIMPI_REPEATS_WITH(),
                   write_barrier(schedule))

MINIMPI_COLLECTIVE(Bcast, Ibcast,
                   (void* buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(buffer, count, datatype, root),
                   write_broadcast(schedule, {buffer, count, datatype}, root))

MINIMPI_COLLECTIVE(Gather, Igather,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype,
                                        root),
                   write_gather(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                OneBlock{recvbuf, recvcount, recvtype}, root))

MINIMPI_COLLECTIVE(Gatherv, Igatherv,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    const int recvcounts[], const int rdispls[], MPI_Datatype recvtype, int root,
                    MPI_Comm comm),
                   MINIMPI_NEVER_REPEATS,
                   write_gather(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                VBlocks{recvbuf, recvcounts, rdispls, recvtype}, root))

MINIMPI_COLLECTIVE(Scatter, Iscatter,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype,
                                        root),
                   write_scatter(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                 OneBlock{recvbuf, recvcount, recvtype}, root))

MINIMPI_COLLECTIVE(Scatterv, Iscatterv,
                   (const void* sendbuf, const int sendcounts[], const int sdispls[],
                    MPI_Datatype sendtype, void* recvbuf, int recvcount, MPI_Datatype recvtype,
                    int root, MPI_Comm comm),
                   MINIMPI_NEVER_REPEATS,
                   write_scatter(schedule, VBlocks{sendbuf, sendcounts, sdispls, sendtype},
                                 OneBlock{recvbuf, recvcount, recvtype}, root))

MINIMPI_COLLECTIVE(Allgather, Iallgather,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype),
                   write_allgather(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                   OneBlock{recvbuf, recvcount, recvtype}))

MINIMPI_COLLECTIVE(Allgatherv, Iallgatherv,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    const int recvcounts[], const int rdispls[], MPI_Datatype recvtype,
                    MPI_Comm comm),
                   MINIMPI_NEVER_REPEATS,
                   write_allgather(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                   VBlocks{recvbuf, recvcounts, rdispls, recvtype}))

MINIMPI_COLLECTIVE(Alltoall, Ialltoall,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype),
                   write_alltoall(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                  OneBlock{recvbuf, recvcount, recvtype}))

MINIMPI_COLLECTIVE(Alltoallv, Ialltoallv,
                   (const void* sendbuf, const int sendcounts[], const int sdispls[],
                    MPI_Datatype sendtype, void* recvbuf, const int recvcounts[],
                    const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm),
                   MINIMPI_NEVER_REPEATS,
                   write_alltoall(schedule, VBlocks{sendbuf, sendcounts, sdispls, sendtype},
                                  VBlocks{recvbuf, recvcounts, rdispls, recvtype}))

MINIMPI_COLLECTIVE(Alltoallw, Ialltoallw,
                   (const void* sendbuf, const int sendcounts[], const int sdispls[],
                    const MPI_Datatype sendtypes[], void* recvbuf, const int recvcounts[],
                    const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm),
                   MINIMPI_NEVER_REPEATS,
                   write_alltoall(schedule, WBlocks{sendbuf, sendcounts, sdispls, sendtypes},
                                  WBlocks{recvbuf, recvcounts, rdispls, recvtypes}))

MINIMPI_COLLECTIVE(Neighbor_allgather, Ineighbor_allgather,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype),
                   write_among_neighbours(schedule, SameBlock{{sendbuf, sendcount, sendtype}},
                                          OneBlock{recvbuf, recvcount, recvtype}))

MINIMPI_COLLECTIVE(Neighbor_allgatherv, Ineighbor_allgatherv,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    const int recvcounts[], const int rdispls[], MPI_Datatype recvtype,
                    MPI_Comm comm),
                   MINIMPI_NEVER_REPEATS,
                   write_among_neighbours(schedule, SameBlock{{sendbuf, sendcount, sendtype}},
                                          VBlocks{recvbuf, recvcounts, rdispls, recvtype}))

MINIMPI_COLLECTIVE(Neighbor_alltoall, Ineighbor_alltoall,
                   (const void* sendbuf, int sendcount, MPI_Datatype sendtype, void* recvbuf,
                    int recvcount, MPI_Datatype recvtype, MPI_Comm comm),
                   MINIMPI_REPEATS_WITH(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype),
                   write_among_neighbours(schedule, OneBlock{sendbuf, sendcount, sendtype},
                                          OneBlock{recvbuf, recvcount, recvtype}))

MINIMPI_COLLECTIVE(Neighbor_alltoallv, Ineighbor_alltoallv,
                   (const void* sendbuf, const int sendcounts[], const int sdispls[],
                    MPI_Datatype sendtype, void* recvbuf, const int recvcounts[],
                    const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm),
                   MINIMPI_NEVER_REPEATS,
                   write_among_neighbours(schedule, VBlocks{sendbuf, sendcounts, sdispls, sendtype},
                                          VBlocks{recvbuf, recvcounts, rdispls, recvtype}))

MINIMPI_COLLECTIVE(Neighbor_alltoallw, Ineighbor_alltoallw,
                   (const void* sendbuf, const int sendcounts[], const MPI_Aint sdispls[],
                    const MPI_Datatype sendtypes[], void* recvbuf, const int recvcounts[],
                    const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm),
                   MINIMPI_NEVER_REPEATS,
                   write_among_neighbours(schedule,
                                          WideWBlocks{sendbuf, sendcounts, sdispls, sendtypes},
                                          WideWBlocks{recvbuf, recvcounts, rdispls, recvtypes}))
