// Waits for the transfers that were issued before a call, whatever other threads issue meanwhile.
#include "rma/completion.hpp"

#include "control/offer.hpp"
#include "control/wildcards.hpp"
#include "core/progress.hpp"
#include "rma/engine.hpp"
#include "rma/locks.hpp"

#include <algorithm>
#include <atomic>

namespace minimpi::rma {
namespace {

// A poll takes about as long as a short transfer and its flush.
constexpr unsigned passes_per_poll = 16;
unsigned window_passes = 0;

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

// With room for the usual case of one target.
class Goals {
public:
    explicit Goals(std::size_t count) : many_(count > 1 ? count : 0) {}

    Goal& add(Target& target, int rank) {
        return begin()[count_++] = {rank, target.released, target.results_due, 0,
                                    std::exchange(target.tokens, {})};
    }
    Goal* begin() { return many_.empty() ? &one_ : many_.data(); }
    Goal* end() { return begin() + count_; }

private:
    Goal one_;
    std::vector<Goal> many_;
    std::size_t count_ = 0;
};

// True if it had to wait.
bool reach_goals(Window& window, Goals& goals, control::Token token) {
    const auto all_met = [&] {
        return std::ranges::all_of(goals, [&](const Goal& goal) { return goal.is_met(window); });
    };
    const bool waits = !all_met();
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
    return waits;
}

// A late write is most telling once everyone else has had the chance to miss it.
[[gnu::noinline]] void delay_held_writes(const Window& window, std::span<const int> ranks) {
    for (const int rank : ranks)
        for (const Transfer* held = window.targets[rank].held.front(); held; held = held->link.next)
            if (held->source.bytes != 0)
                return control::let_others_run([] { return false; }, [] {});
}

[[gnu::noinline]] bool await_at_targets(Window& window, std::span<const int> ranks, Action action,
                                        control::Token token) {
    Goals goals(ranks.size());
    for (const int rank : ranks) {
        Target& target = window.targets[rank];
        target.held.for_each([](Transfer& transfer) { transfer.stop_holding(); });
        Goal& goal = goals.add(target, rank);
        const bool confirms_itself = target.confirmed == target.released || target.newest_fetches;
        if (window.is_direct() || (action == Action::flush && confirms_itself))
            continue;
        goal.ticket = ++window.tickets_issued | 1U << 31; // never 0
        target.open_tickets.push_back(goal.ticket);
        send_notice(window, rank,
                    {.action = action, .ticket = goal.ticket, .amount = target.released});
    }
    return reach_goals(window, goals, token);
}

[[gnu::noinline]] bool await_at_origin(Window& window, std::span<const int> ranks,
                                       control::Token token) {
    Goals goals(ranks.size());
    for (const int rank : ranks) {
        Target& target = window.targets[rank];
        target.held.for_each([](Transfer& transfer) {
            if (transfer.fetches())
                transfer.stop_holding();
            else
                transfer.copy_source();
        });
        goals.add(target, rank);
    }
    return reach_goals(window, goals, token);
}

[[gnu::noinline]] void close_direct_epochs(const Window& window, std::span<const int> ranks,
                                           Action action) {
    for (const int rank : ranks) {
        if (action == Action::unlock)
            release_lock(window, rank);
        else
            send_notice(window, rank, {.action = action});
    }
}

bool are_settled(const Window& window, std::span<const int> ranks) {
    for (const int rank : ranks)
        if (!window.targets[rank].is_settled())
            return false;
    return true;
}

// A call that did not wait may be the program's way to poll. Under a scheduler nothing is counted,
// so that an idle loop repeats itself exactly.
void end_completion(bool has_waited) {
    if (!has_waited && (control::attached() || ++window_passes % passes_per_poll == 0))
        poll_window();
    else
        std::atomic_thread_fence(std::memory_order_seq_cst);
}

} // namespace

void complete_at_targets(Window& window, std::span<const int> ranks, Action action,
                         control::Token token) {
    if (control::attached()) {
        delay_held_writes(window, ranks);
        check::shielded<check::transfers_completing>(window, ranks, check::Reach::target);
    }
    const bool closes = action != Action::flush;
    const bool has_work = !are_settled(window, ranks) || (closes && !window.is_direct());
    const bool has_waited = has_work && await_at_targets(window, ranks, action, token);
    if (closes && window.is_direct())
        close_direct_epochs(window, ranks, action);
    end_completion(has_waited);
}

void complete_at_origin(Window& window, std::span<const int> ranks, control::Token token) {
    check::on<check::transfers_completing>(window, ranks, check::Reach::origin);
    end_completion(!are_settled(window, ranks) && await_at_origin(window, ranks, token));
}

std::vector<int> accessible_ranks(const Window& window) {
    std::vector<int> ranks = window.ranks;
    std::erase_if(ranks, [&](int rank) { return window.targets[rank].access == Access::none; });
    return ranks;
}

[[gnu::noinline]] void poll_window() {
    // Orders the program's own loads and stores of shared memory.
    std::atomic_thread_fence(std::memory_order_seq_cst);
    if (poll_once() || !control::attached())
        return;
    // The rank that is to write the window may be waiting for a wildcard receive here to match.
    control::let_others_run([] { return !control::wildcard_can_match(); }, [] {});
    control::poll_failed();
}

} // namespace minimpi::rma
