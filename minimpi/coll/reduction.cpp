// The collectives that combine data.
#include "coll/algorithms.hpp"
#include "coll/tree.hpp"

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
    // If this rank's own term is in the innermost pair, the other one is combined as it arrives.
    const bool combines_on_arrival = ranks >= 2 && schedule.rank >= ranks - 2 &&
                                     schedule.rank < ranks &&
                                     schedule.op.has_kernel_for(*shape.type);
    const int outer_terms = ranks - (combines_on_arrival ? 2 : 1);
    std::array<Block, direct_ranks_max> terms;
    for (int peer = 0; peer < outer_terms; ++peer) {
        terms[peer] = peer == schedule.rank ? operands.input : schedule.scratch_like(shape);
        if (peer != schedule.rank)
            schedule.receive(peer, terms[peer]);
    }
    if (combines_on_arrival)
        schedule.receive_and_combine(2 * ranks - 3 - schedule.rank, operands.input, sum);
    else if (schedule.rank == ranks - 1)
        schedule.copy(operands.input, sum);
    else
        schedule.receive(ranks - 1, sum);
    schedule.end_round();
    for (int peer = outer_terms - 1; peer >= 0; --peer)
        schedule.combine(terms[peer], sum);
    schedule.copy(sum, operands.output);
}

// Scratch blocks of one shape, each used again once its term has been combined.
class Spares {
public:
    Spares(Schedule& schedule, const Block& shape) : schedule_(schedule), shape_(shape) {}

    Block take() {
        if (free_.empty())
            return schedule_.scratch_like(shape_);
        Block spare = std::move(free_.back());
        free_.pop_back();
        return spare;
    }
    void give_back(const Block& block) {
        if (block.base != shape_.base)
            free_.push_back(block);
    }

private:
    Schedule& schedule_;
    const Block& shape_;
    Blocks free_;
};

// Pairs of neighbours first, then pairs of pairs: so the grouping is the same in a tree of any
// width. Returns where the result will be.
Block fold_level(Schedule& schedule, const Block& own, std::span<const int> children,
                 Spares& spares) {
    const bool combines_on_arrival = schedule.op.has_kernel_for(*own.type);
    Blocks terms{own};
    for (const int child : children) {
        terms.push_back(spares.take());
        if (combines_on_arrival && terms.size() == 2)
            schedule.receive_and_combine(child, own, terms.back());
        else
            schedule.receive(child, terms.back());
    }
    schedule.end_round();
    for (std::size_t width = 1; width < terms.size(); width *= 2) {
        for (std::size_t left = 0; left + width < terms.size(); left += 2 * width) {
            if (!combines_on_arrival || left + width > 1)
                schedule.combine(terms[left], terms[left + width]);
            spares.give_back(std::exchange(terms[left], terms[left + width]));
        }
    }
    return terms.front();
}

// Returns where rank 0 will have the result.
Block fold_up_tree(Schedule& schedule, const Block& input) {
    const Tree tree(schedule, 0, input.bytes());
    Spares spares(schedule, input);
    Block sum = input;
    for (const std::vector<int>& level : tree.children)
        sum = fold_level(schedule, sum, level, spares);
    if (tree.parent != MPI_PROC_NULL) {
        schedule.send(tree.parent, sum);
        schedule.end_round();
    }
    return sum;
}

// Two ranks that combine on arrival move no more bytes whole than in shares, and need one round.
bool is_best_reduced_whole(const Schedule& schedule, const Operands& operands) {
    return operands.input.bytes() <= whole_allreduce_bytes_max ||
           (schedule.size <= 2 && !operands.in_place && schedule.op.kernel != nullptr);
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
    const Block sum = fold_up_tree(schedule, operands.input);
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
    } else if (is_best_reduced_whole(schedule, operands)) {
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
    const Block sum = fold_up_tree(schedule, operands.input);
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
