// minimpi's own collectives, on the same algorithms as the program's.
#include "coll/internal.hpp"

#include "coll/algorithms.hpp"
#include "coll/engine.hpp"

namespace minimpi::coll {

void barrier(Communicator& comm, control::Token part_of) {
    run_blocking(comm, [](Schedule& schedule) { plan_barrier(schedule); }, part_of);
}

void pass_through(Communicator& comm, control::Token part_of) {
    run_blocking(comm, [](Schedule&) {}, part_of);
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

} // namespace minimpi::coll
