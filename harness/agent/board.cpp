// Counters that all ranks see, which minimpi keeps for its choices.
#include "agent/board.hpp"

#include "agent/pool.hpp"
#include "agent/scheduler.hpp"
#include "agent/system.hpp"

namespace mpirepro::agent {
namespace {

constexpr std::uint32_t counters_max = 1U << 22U;

struct Counter {
    std::uint64_t context;
    std::int32_t key;
    std::uint32_t next;
    std::int64_t value;
};

struct Board {
    std::array<std::uint32_t, 768> chains; // with the first counters, one page
    Pool<Counter, counters_max> pool;
};
Board* board = nullptr;

} // namespace

void map_board() {
    board = map_shared<Board>();
}

void reset_board() {
    board->chains.fill(0);
    board->pool.clear();
}

std::int64_t add_to_board(std::uint64_t context, std::int32_t key, std::int64_t amount) {
    const std::uint64_t hash = mix(mix(0, context), static_cast<std::uint32_t>(key));
    std::uint32_t* link = &board->chains[hash % board->chains.size()];
    while (*link != 0 && (board->pool[*link].context != context || board->pool[*link].key != key))
        link = &board->pool[*link].next;
    if (*link == 0) {
        if (amount == 0)
            return 0;
        *link = board->pool.take();
        if (*link == 0) {
            end_run_unknown("the job's communicators need more than %u counters", counters_max);
            stand_still_for_good(*job->running);
        }
        board->pool[*link] = {context, key, 0, 0};
    }
    Counter& counter = board->pool[*link];
    const std::int64_t sum = counter.value += amount;
    if (sum == 0)
        board->pool.give_back(std::exchange(*link, counter.next));
    return sum;
}

} // namespace mpirepro::agent
