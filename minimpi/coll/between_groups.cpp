// Collectives on an intercommunicator. Every message goes straight to a rank of the remote group.
#include "coll/algorithms.hpp"

namespace minimpi::coll {

void plan_exchange(Schedule& schedule, const Blocks& outgoing, const Blocks& incoming) {
    for (int peer = 0; peer < schedule.size; ++peer) {
        if (!incoming.empty())
            schedule.receive(peer, incoming[peer]);
        if (!outgoing.empty())
            schedule.send(peer, outgoing[peer]);
    }
}

void plan_barrier_between_groups(Schedule& schedule) {
    for (int peer = 0; peer < schedule.size; ++peer) {
        schedule.await_signal(peer);
        schedule.signal(peer);
    }
}

// All terms arrive in one round, for this rank's own sends may be waiting in it.
void plan_fold_of_remote_group(Schedule& schedule, const Block& shape, std::int64_t first,
                               const Block& output) {
    Blocks terms(schedule.size);
    for (Block& term : terms)
        term = schedule.scratch_like(shape);
    plan_exchange(schedule, {}, terms);
    schedule.end_round();
    schedule.copy(terms.back().slice(first, output.count), output);
    for (int peer = schedule.size - 2; peer >= 0; --peer)
        schedule.combine(terms[peer].slice(first, output.count), output);
}

// The first group hears it back from the second group's rank 0.
void plan_broadcast_to_members(Schedule& schedule, const Block& data) {
    if (!schedule.comm.is_inter())
        return plan_broadcast(schedule, data, 0);
    if (schedule.comm.member_rank() != 0) {
        schedule.receive(0, data);
        schedule.end_round();
    }
    if (schedule.rank == 0)
        for (int peer = schedule.comm.in_first_group() ? 0 : 1; peer < schedule.size; ++peer)
            schedule.send(peer, data);
}

} // namespace minimpi::coll
