// The collectives' algorithms. Each appends its steps to a schedule.
//
// Which one runs depends only on what all ranks know, and operands combine in rank order with a
// fixed grouping: so results never depend on timing.
#pragma once

#include "coll/schedule.hpp"

namespace minimpi::coll {

void plan_barrier(Schedule& schedule);
void plan_broadcast(Schedule& schedule, const Block& data, int root);
// In these three, `mine` is this rank's entry of `all` if the call is in place. In the first two,
// only the root has `all`.
void plan_gather(Schedule& schedule, const Block& mine, const Blocks& all, int root);
void plan_scatter(Schedule& schedule, const Blocks& all, const Block& mine, int root);
void plan_allgather(Schedule& schedule, const Block& mine, const Blocks& all);
void plan_alltoall(Schedule& schedule, const Blocks& outgoing, const Blocks& incoming);
void plan_alltoall_in_place(Schedule& schedule, const Blocks& blocks);

struct Operands {
    Block input;
    Block output;
    bool in_place = false; // they may overlap
};

enum class Prefix : std::uint8_t { inclusive, exclusive };

void plan_reduce(Schedule& schedule, const Operands& operands, int root);
void plan_allreduce(Schedule& schedule, const Operands& operands);
// `shares` divides the input among the ranks.
void plan_reduce_scatter(Schedule& schedule, const Operands& operands, const Blocks& shares);
void plan_scan(Schedule& schedule, const Operands& operands, Prefix prefix);

// A block for each neighbour in the communicator's topology.
void plan_neighbour_exchange(Schedule& schedule, const Blocks& outgoing, const Blocks& incoming);

// Those above are for intracommunicators, and these for intercommunicators. In an exchange, each
// list has a block for every remote rank, or is empty.
void plan_exchange(Schedule& schedule, const Blocks& outgoing, const Blocks& incoming);
void plan_barrier_between_groups(Schedule& schedule);
// Each remote rank sends a block like `shape`. Combines their elements from `first` on.
void plan_fold_of_remote_group(Schedule& schedule, const Block& shape, std::int64_t first,
                               const Block& output);

// For either kind: from the first of the communicator's members to all others.
void plan_broadcast_to_members(Schedule& schedule, const Block& data);

} // namespace minimpi::coll
