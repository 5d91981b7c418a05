// minimpi's own collectives, on the same algorithms as the program's.
#include "coll/internal.hpp"

#include "coll/algorithms.hpp"
#include "coll/engine.hpp"

#include <numeric>

namespace minimpi::coll {

void barrier(Communicator& comm, control::Token part_of) {
    run_blocking(comm, [](Schedule& schedule) { plan_barrier(schedule); }, part_of);
}

void pass_through(Communicator& comm, control::Token part_of) {
    run_blocking(comm, [](Schedule&) {}, part_of);
}

void pass_locally(Communicator& comm) {
    run_blocking(comm, [](Schedule& schedule) { schedule.stays_local = true; });
}

void broadcast_bytes(Communicator& comm, void* data, std::size_t bytes, int root,
                     control::Token part_of) {
    const auto plan = [&](Schedule& schedule) {
        plan_broadcast(schedule, block_of_bytes(data, bytes), root);
    };
    run_blocking(comm, plan, part_of);
}

void allgather_bytes(Communicator& comm, const void* mine, void* all, std::size_t bytes_each,
                     control::Token part_of) {
    const auto plan = [&](Schedule& schedule) {
        plan_allgather(schedule, block_of_bytes(mine, bytes_each),
                       consecutive_blocks(block_of_bytes(all, bytes_each), schedule.size));
    };
    run_blocking(comm, plan, part_of);
}

// Each group learns its own values from the other's rank 0.
void gather_bytes_from_both_groups(Communicator& comm, const void* mine, void* ours, void* theirs,
                                   std::size_t bytes_each) {
    run_blocking(comm, [&](Schedule& schedule) {
        plan_exchange(schedule, Blocks(schedule.size, block_of_bytes(mine, bytes_each)),
                      consecutive_blocks(block_of_bytes(theirs, bytes_each), schedule.size));
        schedule.end_round();
        schedule.receive(0, block_of_bytes(ours, bytes_each * comm.size()));
        if (comm.rank == 0)
            plan_exchange(schedule,
                          Blocks(schedule.size, block_of_bytes(theirs, bytes_each * schedule.size)),
                          {});
        schedule.mark_synchronising();
    });
}

void deliver_bytes(Communicator& comm, std::span<const std::span<const std::byte>> for_rank,
                   FunctionRef<void*(std::size_t)> make_room, control::Token part_of) {
    const auto exchange = [&](const Blocks& outgoing, const Blocks& incoming) {
        run_blocking(
            comm, [&](Schedule& schedule) { plan_alltoall(schedule, outgoing, incoming); },
            part_of);
    };
    Blocks outgoing;
    std::vector<std::int64_t> lengths_sent;
    for (const std::span<const std::byte> list : for_rank) {
        outgoing.push_back(block_of_bytes(list.data(), list.size()));
        lengths_sent.push_back(std::ssize(list));
    }
    std::vector<std::int64_t> lengths(comm.size());
    exchange(
        consecutive_blocks(block_of_bytes(lengths_sent.data(), sizeof lengths[0]), comm.size()),
        consecutive_blocks(block_of_bytes(lengths.data(), sizeof lengths[0]), comm.size()));
    Block place{make_room(std::reduce(lengths.begin(), lengths.end()))};
    Blocks incoming;
    for (const std::int64_t length : lengths)
        incoming.push_back(place = place.slice(place.count, length));
    exchange(outgoing, incoming);
}

} // namespace minimpi::coll
