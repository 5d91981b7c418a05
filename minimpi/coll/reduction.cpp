// The collectives that combine data.
#include "coll/algorithms.hpp"

#include <array>

namespace minimpi::coll {
namespace {

// Beyond this, it pays for each rank to combine only a share of the elements.
constexpr std::uint64_t whole_allreduce_bytes_max = 8 << 10;

void send_to_ranks_from(Schedule& schedule, int first, const Block& block) {
    for (int peer = first; peer < schedule.size; ++peer)
        if (peer != schedule.rank)
            schedule.send(peer, block);
}

// output = x[0] op (x[1] op ... x[ranks - 1]), where the other ranks send their x. Ends the round.
void fold_directly(Schedule& schedule, const Operands& operands, int ranks) {
    if (ranks == 0)
        return;
    const Block& shape = operands.output;
    const Block sum = operands.in_place ? schedule.scratch_like(shape) : operands.output;
    std::array<Block, direct_ranks_max> terms;
    for (int peer = 0; peer < ranks; ++peer) {
        if (peer == schedule.rank) {
            terms[peer] = operands.input;
        } else {
            terms[peer] = peer == ranks - 1 ? sum : schedule.scratch_like(shape);
            schedule.receive(peer, terms[peer]);
        }
    }
    schedule.end_round();
    schedule.copy(terms[ranks - 1], sum);
    for (int peer = ranks - 2; peer >= 0; --peer)
        schedule.combine(terms[peer], sum);
    schedule.copy(sum, operands.output);
}

// Returns where rank 0 will have the result. Each subtree is a run of ranks, which keeps their
// order.
Block fold_up_binomial_tree(Schedule& schedule, const Block& input) {
    std::array<Block, 2> spares;
    Block sum = input;
    for (int level = 0, distance = 1; distance < schedule.size; ++level, distance *= 2) {
        if ((schedule.rank & distance) != 0) {
            schedule.send(schedule.rank - distance, sum);
            schedule.end_round();
            break;
        }
        if (schedule.rank + distance >= schedule.size)
            continue;
        Block& spare = spares[level % 2];
        if (level < 2)
            spare = schedule.scratch_like(input);
        schedule.receive(schedule.rank + distance, spare);
        schedule.end_round();
        schedule.combine(sum, spare);
        sum = spare;
    }
    return sum;
}

Blocks even_shares(const Block& whole, int ranks) {
    Blocks shares(ranks);
    for (int rank = 0; rank < ranks; ++rank) {
        const std::int64_t first = whole.count * rank / ranks;
        shares[rank] = whole.slice(first, whole.count * (rank + 1) / ranks - first);
    }
    return shares;
}

// After the round at distance d, `window` covers the 2d ranks that end with this one.
void scan_by_doubling(Schedule& schedule, const Operands& operands, Prefix prefix) {
    const bool exclusive = prefix == Prefix::exclusive;
    const Block window = exclusive ? schedule.scratch_like(operands.input) : operands.output;
    const Block incoming = schedule.scratch_like(operands.input);
    schedule.copy(operands.input, window);
    for (int distance = 1; distance < schedule.size; distance *= 2) {
        if (schedule.rank + distance < schedule.size)
            schedule.send(schedule.rank + distance, window);
        if (schedule.rank < distance)
            continue;
        schedule.receive(schedule.rank - distance, incoming);
        schedule.end_round();
        schedule.combine(incoming, window);
        if (exclusive && distance == 1)
            schedule.copy(incoming, operands.output);
        else if (exclusive)
            schedule.combine(incoming, operands.output);
    }
}

} // namespace

void plan_reduce(Schedule& schedule, const Operands& operands, int root) {
    if (schedule.is_direct()) {
        if (schedule.rank == root)
            fold_directly(schedule, operands, schedule.size);
        else
            schedule.send(root, operands.input);
        return;
    }
    const Block sum = fold_up_binomial_tree(schedule, operands.input);
    if (schedule.rank == 0 && root == 0)
        schedule.copy(sum, operands.output);
    else if (schedule.rank == 0)
        schedule.send(root, sum);
    else if (schedule.rank == root)
        schedule.receive(0, operands.output);
    if (schedule.rank == root && operands.input.bytes() != 0)
        schedule.mark_synchronising();
}

void plan_allreduce(Schedule& schedule, const Operands& operands) {
    if (!schedule.is_direct()) {
        plan_reduce(schedule, operands, 0);
        plan_broadcast(schedule, operands.output, 0);
    } else if (operands.input.bytes() <= whole_allreduce_bytes_max) {
        send_to_ranks_from(schedule, 0, operands.input);
        fold_directly(schedule, operands, schedule.size);
    } else {
        const Blocks results = even_shares(operands.output, schedule.size);
        const Block& mine = results[schedule.rank];
        plan_reduce_scatter(schedule, {operands.input, mine, operands.in_place},
                            even_shares(operands.input, schedule.size));
        plan_allgather(schedule, mine, results);
    }
    if (operands.input.bytes() != 0)
        schedule.mark_synchronising();
}

void plan_reduce_scatter(Schedule& schedule, const Operands& operands, const Blocks& shares) {
    if (schedule.is_direct()) {
        for (int peer = 0; peer < schedule.size; ++peer)
            if (peer != schedule.rank)
                schedule.send(peer, shares[peer]);
        fold_directly(schedule, {shares[schedule.rank], operands.output, operands.in_place},
                      schedule.size);
        return;
    }
    const Block sum = fold_up_binomial_tree(schedule, operands.input);
    Blocks results;
    results.reserve(shares.size());
    std::int64_t first = 0;
    for (const Block& share : shares) {
        results.push_back(sum.slice(first, share.count));
        first += share.count;
    }
    plan_scatter(schedule, results, operands.output, 0);
}

void plan_scan(Schedule& schedule, const Operands& operands, Prefix prefix) {
    if (!schedule.is_direct()) {
        scan_by_doubling(schedule, operands, prefix);
        return;
    }
    send_to_ranks_from(schedule, schedule.rank + 1, operands.input);
    fold_directly(schedule, operands, schedule.rank + (prefix == Prefix::inclusive ? 1 : 0));
}

} // namespace minimpi::coll
