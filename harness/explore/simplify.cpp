// Looks for the simplest schedule that fails in the same way.
#include "explore/simplify.hpp"

#include "explore/logged_choices.hpp"
#include "schedule/shrink.hpp"

namespace mpirepro {
namespace {

constexpr int simplify_runs_max = 1'000;
constexpr std::chrono::seconds simplify_time_max{30};
// Above this many decisions, it is worth some further runs to look for a shorter way.
constexpr std::size_t decisions_good_enough = 3;
constexpr int restart_runs_max = 400;
// A candidate that runs on for this much longer than the failing run has lost the failure.
constexpr std::uint64_t overrun_factor = 10;
constexpr std::uint64_t overrun_steps_min = 100'000;

class Simplifier {
public:
    Simplifier(Runner& runner, Finding finding, const FailureTest& still_fails)
        : runner_(runner), still_fails_(still_fails), best_(std::move(finding)),
          base_{.shared_sites = best_.shared_sites,
                .last_step =
                    overrun_steps_min + overrun_factor * best_.result.outcome.profile.steps} {}

    Finding run() {
        const Decisions found = best_.result.decisions;
        if (found.empty())
            return best_;
        if (!shrink_from(restated(found)))
            shrink_from(found);
        for (const int runs_before = runs_; best_.result.decisions.size() > decisions_good_enough &&
                                            runs_ - runs_before < restart_runs_max && may_go_on();)
            restart();
        return best_;
    }

private:
    bool may_go_on() const {
        return runs_ < simplify_runs_max && std::chrono::steady_clock::now() < deadline_;
    }

    RunResult run_with(Decisions decisions, const Recipe& recipe = {},
                       agent::Logging logging = agent::Logging::none) {
        RunRequest request = base_;
        request.decisions = std::move(decisions);
        request.recipe = recipe;
        request.logging = logging;
        ++runs_;
        return runner_.run(request);
    }

    std::optional<Decisions> attempt(const Decisions& candidate) {
        RunResult result = run_with(candidate);
        if (!still_fails_(result))
            return std::nullopt;
        // Waiting in vain shaped the run, but is not among its decisions. Try without it.
        if (result.outcome.abandoned_decision)
            return result.decisions.size() < candidate.size() ? attempt(result.decisions)
                                                              : std::nullopt;
        if (result.decisions.size() <= best_.result.decisions.size() ||
            best_.result.outcome.abandoned_decision)
            best_.result = result;
        return std::move(result.decisions);
    }

    // False if the failure is not there to begin with.
    bool shrink_from(const Decisions& start) {
        const std::optional<Decisions> taken = attempt(start);
        if (taken)
            shrink(
                *taken, [this](const Decisions& candidate) { return attempt(candidate); },
                [this] { return may_go_on(); });
        return taken.has_value();
    }

    Decisions restated(const Decisions& decisions) {
        if (best_.result.outcome.profile.steps > restated_steps_max)
            return decisions;
        return direct_decisions_of(run_with(decisions, {}, agent::Logging::everything));
    }

    // Cutting gets stuck where decisions hold each other in place. So keep a random part of the
    // best schedule, or none of it, and let chance supply a few more decisions.
    void restart() {
        Decisions kept;
        if (random_.one_in(2))
            std::ranges::copy_if(best_.result.decisions, std::back_inserter(kept),
                                 [this](const Decision&) { return random_.one_in(2); });
        const Recipe recipe{.kind = kept.empty() ? StrategyKind::sparse : StrategyKind::guided,
                            .seed = random_.next(),
                            .profile = best_.result.outcome.profile};
        const RunResult result = run_with(kept, recipe);
        if (still_fails_(result) && result.decisions.size() <= 2 * best_.result.decisions.size())
            shrink_from(result.decisions);
    }

    Runner& runner_;
    const FailureTest& still_fails_;
    Finding best_;
    const RunRequest base_;
    const std::chrono::steady_clock::time_point deadline_ =
        std::chrono::steady_clock::now() + simplify_time_max;
    Random random_{0};
    int runs_ = 0;
};

} // namespace

Decisions direct_decisions_of(const RunResult& logged) {
    Decisions direct;
    for (const LoggedChoice& choice : choices_in(logged.events))
        if (const DecisionKind kind = choice.place().kind;
            says_what_a_call_got(kind) ||
            (choice.chosen->departs && kind != DecisionKind::next_thread &&
             kind != DecisionKind::send_buffers))
            direct.push_back(choice.chosen->decision);
    return direct;
}

Finding simplified(Runner& runner, Finding finding, const FailureTest& still_fails) {
    return Simplifier(runner, std::move(finding), still_fails).run();
}

} // namespace mpirepro
