// The collectives that move data without combining it.
#include "coll/algorithms.hpp"
#include "coll/tree.hpp"

namespace minimpi::coll {
namespace {

// Beyond this, the copies through rank 0 cost more than a message for each pair of ranks.
constexpr std::uint64_t relayed_allgather_bytes_max = 256 << 10;
// Bounds the messages in flight, and so the time that matching takes.
constexpr int exchanges_per_round = 16;

// Each rank starts with its neighbours, so that not all of them address the same rank at once.
template <class Outgoing>
void exchange_pairwise(Schedule& schedule, Outgoing outgoing, const Blocks& incoming) {
    for (int distance = 1; distance < schedule.size; ++distance) {
        const int source = (schedule.rank - distance + schedule.size) % schedule.size;
        const int destination = (schedule.rank + distance) % schedule.size;
        schedule.send(destination, outgoing(destination));
        schedule.receive(source, incoming[source]);
        if (distance % exchanges_per_round == 0)
            schedule.end_round();
    }
    schedule.copy(outgoing(schedule.rank), incoming[schedule.rank]);
}

// Scratch memory for the blocks' bytes, one after another, and each block's place in it.
std::pair<Block, Blocks> packed_scratch(Schedule& schedule, const Blocks& blocks) {
    const Block whole = schedule.scratch_bytes(total_bytes(blocks));
    Blocks places;
    places.reserve(blocks.size());
    std::int64_t offset = 0;
    for (const Block& block : blocks) {
        places.push_back(whole.slice(offset, static_cast<std::int64_t>(block.bytes())));
        offset += places.back().count;
    }
    return {whole, places};
}

void copy_each(Schedule& schedule, const Blocks& from, const Blocks& to) {
    for (int rank = 0; rank < schedule.size; ++rank)
        schedule.copy(from[rank], to[rank]);
}

// The largest subtrees come first.
void broadcast_down_tree(Schedule& schedule, const Block& data, int root) {
    const Tree tree(schedule, root, data.bytes());
    if (tree.parent != MPI_PROC_NULL) {
        schedule.receive(tree.parent, data);
        schedule.end_round();
    }
    for (auto level = tree.children.rbegin(); level != tree.children.rend(); ++level)
        for (const int child : *level)
            schedule.send(child, data);
}

void signal_up_and_down_tree(Schedule& schedule) {
    const Tree tree(schedule, 0, 0);
    for (const std::vector<int>& level : tree.children)
        for (const int child : level)
            schedule.await_signal(child);
    schedule.end_round();
    if (tree.parent != MPI_PROC_NULL) {
        schedule.signal(tree.parent);
        schedule.await_signal(tree.parent);
        schedule.end_round();
    }
    for (auto level = tree.children.rbegin(); level != tree.children.rend(); ++level)
        for (const int child : *level)
            schedule.signal(child);
}

} // namespace

void plan_barrier(Schedule& schedule) {
    schedule.mark_synchronising();
    if (!schedule.is_direct())
        return signal_up_and_down_tree(schedule);
    for (int distance = 1; distance < schedule.size; ++distance) {
        schedule.signal((schedule.rank + distance) % schedule.size);
        schedule.await_signal((schedule.rank - distance + schedule.size) % schedule.size);
    }
}

void plan_broadcast(Schedule& schedule, const Block& data, int root) {
    if (!schedule.is_direct())
        broadcast_down_tree(schedule, data, root);
    else if (schedule.rank != root)
        schedule.receive(root, data);
    else
        for (int distance = 1; distance < schedule.size; ++distance)
            schedule.send((root + distance) % schedule.size, data);
}

// Direct at any size: on one machine a tree would only add copies.
void plan_gather(Schedule& schedule, const Block& mine, const Blocks& all, int root) {
    if (schedule.rank != root) {
        schedule.send(root, mine);
        return;
    }
    for (int peer = 0; peer < schedule.size; ++peer)
        if (peer != root)
            schedule.receive(peer, all[peer]);
    schedule.copy(mine, all[root]);
}

void plan_scatter(Schedule& schedule, const Blocks& all, const Block& mine, int root) {
    if (schedule.rank != root) {
        schedule.receive(root, mine);
        return;
    }
    for (int peer = 0; peer < schedule.size; ++peer)
        if (peer != root)
            schedule.send(peer, all[peer]);
    schedule.copy(all[root], mine);
}

void plan_allgather(Schedule& schedule, const Block& mine, const Blocks& all) {
    if (schedule.is_direct() || total_bytes(all) > relayed_allgather_bytes_max) {
        exchange_pairwise(schedule, [&](int) { return mine; }, all);
        return;
    }
    const auto [packed, places] = packed_scratch(schedule, all);
    plan_gather(schedule, mine, places, 0);
    schedule.end_round();
    plan_broadcast(schedule, packed, 0);
    copy_each(schedule, places, all);
}

void plan_alltoall(Schedule& schedule, const Blocks& outgoing, const Blocks& incoming) {
    exchange_pairwise(schedule, [&](int peer) { return outgoing[peer]; }, incoming);
}

void plan_alltoall_in_place(Schedule& schedule, const Blocks& blocks) {
    const Blocks outgoing = packed_scratch(schedule, blocks).second;
    copy_each(schedule, blocks, outgoing);
    plan_alltoall(schedule, outgoing, blocks);
}

} // namespace minimpi::coll
