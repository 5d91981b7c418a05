// Waits for the transfers that were issued before a call, whatever other threads issue meanwhile.
#include "rma/completion.hpp"

#include "control/offer.hpp"
#include "control/wildcards.hpp"
#include "core/progress.hpp"
#include "rma/engine.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace minimpi::rma {
namespace {

// What one call waits for from one target.
struct Goal {
    int rank = 0;
    std::uint64_t sent = 0;
    std::uint64_t results = 0;
    std::uint32_t ticket = 0; // 0 if it asked for no acknowledgement
    std::vector<control::Token> tokens;

    bool is_met(const Window& window) const {
        const Target& target = window.targets[rank];
        return target.sent >= sent && target.results_received >= results &&
               std::ranges::count(target.open_tickets, ticket) == 0;
    }
};

Goal goal_for(Target& target, int rank) {
    return {rank, target.released, target.results_due, 0, std::exchange(target.tokens, {})};
}

void reach_goals(Window& window, std::vector<Goal>& goals, control::Token token) {
    const auto all_met = [&] {
        return std::ranges::all_of(goals, [&](const Goal& goal) { return goal.is_met(window); });
    };
    if (all_met())
        poll_window();
    wait_until(all_met, [&] {
        for (const Goal& goal : goals)
            if (!goal.is_met(window))
                window.awaits(token, goal.rank);
    });
    for (Goal& goal : goals) {
        window.targets[goal.rank].holding_result.for_each(
            [](Transfer& transfer) { transfer.land_result(); });
        for (control::Token& finished : goal.tokens)
            control::finish(finished);
    }
}

// A late write is most telling once everyone else has had the chance to miss it.
void delay_held_writes(const Window& window, std::span<const int> ranks) {
    for (const int rank : ranks)
        for (const Transfer* held = window.targets[rank].held.front(); held; held = held->link.next)
            if (held->source.bytes != 0)
                return control::let_others_run([] { return false; }, [] {});
}

} // namespace

void complete_at_targets(Window& window, std::span<const int> ranks, Action action,
                         control::Token token) {
    delay_held_writes(window, ranks);
    check::on<check::transfers_completing>(window, ranks, check::Reach::target);
    std::vector<Goal> goals;
    goals.reserve(ranks.size());
    for (const int rank : ranks) {
        Target& target = window.targets[rank];
        target.held.for_each([](Transfer& transfer) { transfer.stop_holding(); });
        Goal& goal = goals.emplace_back(goal_for(target, rank));
        if (action == Action::flush && target.confirmed == target.released)
            continue;
        goal.ticket = ++window.tickets_issued | 1U << 31; // never 0
        target.open_tickets.push_back(goal.ticket);
        send_notice(window, rank,
                    {.action = action, .ticket = goal.ticket, .amount = target.released});
    }
    reach_goals(window, goals, token);
}

void complete_at_origin(Window& window, std::span<const int> ranks, control::Token token) {
    check::on<check::transfers_completing>(window, ranks, check::Reach::origin);
    std::vector<Goal> goals;
    goals.reserve(ranks.size());
    for (const int rank : ranks) {
        Target& target = window.targets[rank];
        target.held.for_each([](Transfer& transfer) {
            if (transfer.fetches())
                transfer.stop_holding();
            else
                transfer.copy_source();
        });
        goals.push_back(goal_for(target, rank));
    }
    reach_goals(window, goals, token);
}

std::vector<int> all_ranks(const Window& window) {
    std::vector<int> ranks(window.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    return ranks;
}

std::vector<int> accessible_ranks(const Window& window) {
    std::vector<int> ranks = all_ranks(window);
    std::erase_if(ranks, [&](int rank) { return window.targets[rank].access == Access::none; });
    return ranks;
}

void poll_window() {
    // Orders the program's own loads and stores of shared memory.
    std::atomic_thread_fence(std::memory_order_seq_cst);
    if (poll_once() || !control::attached())
        return;
    // The rank that is to write the window may be waiting for a wildcard receive here to match.
    control::let_others_run([] { return !control::wildcard_can_match(); }, [] {});
    control::poll_failed();
}

} // namespace minimpi::rma
