// Looks for a run that passes, and differs from a failing one in as few choices as it can.
#include "explore/passing_run.hpp"

#include "explore/logged_choices.hpp"
#include "explore/simplify.hpp"
#include "schedule/shrink.hpp"

namespace mpirepro {
namespace {

constexpr std::size_t single_cuts_max = 3;
constexpr int passing_tries_max = 16;
constexpr int passing_runs_max = 48; // with those that shrink
// After this, only the default schedule or the first candidate is still tried.
constexpr std::chrono::seconds passing_time_max{1};
// A run that goes on for much longer than the failing one would hold up the report.
constexpr std::uint64_t passing_steps_min = 1'000'000;

class PassingSearch {
public:
    PassingSearch(Runner& runner, const Finding& failing)
        : runner_(runner), failing_(failing.result),
          base_{.shared_sites = failing.shared_sites,
                .last_step = passing_steps_min + 2 * failing.result.outcome.profile.steps,
                .focus_step = failing.result.trail.steps} {}

    PassingRun run() {
        if (!(failing_.decisions.empty() ? try_other_matches() : try_cuts()))
            try_other_strategies();
        return std::move(found_);
    }

private:
    bool may_go_on() const {
        return found_.tries == 0 ||
               (found_.tries < passing_runs_max && std::chrono::steady_clock::now() < deadline_);
    }

    // A shrunk schedule needs each decision, and without its last it runs the same for longest.
    bool try_cuts() {
        const Decisions& decisions = failing_.decisions;
        for (std::size_t cut = 1; cut <= std::min(decisions.size(), single_cuts_max); ++cut) {
            Decisions rest = decisions;
            rest.erase(rest.end() - static_cast<std::ptrdiff_t>(cut));
            if (may_go_on() && inspect(rest))
                return true;
        }
        return decisions.size() > 1 && inspect({});
    }

    // Gives another message to the last wildcard that had a choice, or to the first.
    bool try_other_matches() {
        RunRequest request = base_;
        request.logging = agent::Logging::notable;
        const RunResult logged = runner_.run(request);
        std::vector<LoggedChoice> contested = choices_in(logged.events);
        if (contested.size() > 2)
            contested.erase(contested.begin() + 1, contested.end() - 1);
        return std::ranges::any_of(contested.rbegin(), contested.rend(), [&](const auto& choice) {
            return may_go_on() && inspect({choice.options.back().decision});
        });
    }

    void try_other_strategies() {
        while (found_.tries < passing_tries_max && may_go_on())
            if (const std::optional<Decisions> passing = attempt({}, next_recipe());
                passing && inspect(shrink(
                               restated(*passing),
                               [this](const Decisions& fewer) { return attempt(fewer, {}); },
                               [this] { return may_go_on(); })))
                return;
    }

    Decisions restated(const Decisions& passing) {
        if (failing_.outcome.profile.steps > restated_steps_max)
            return passing;
        RunRequest request = base_;
        request.logging = agent::Logging::everything;
        return attempt(direct_decisions_of(run_with(request, passing)), {}).value_or(passing);
    }

    Recipe next_recipe() const {
        constexpr std::array kinds{StrategyKind::sparse, StrategyKind::random_options,
                                   StrategyKind::priority_changes, StrategyKind::starve_rank};
        const auto seed = static_cast<std::uint64_t>(found_.tries);
        return {.kind = kinds.at(seed % kinds.size()),
                .seed = seed,
                .profile = failing_.outcome.profile};
    }

    RunResult run_with(RunRequest request, const Decisions& decisions) {
        request.decisions = decisions;
        ++found_.tries;
        return runner_.run(request);
    }

    std::optional<Decisions> attempt(const Decisions& decisions, const Recipe& recipe) {
        RunRequest request = base_;
        request.recipe = recipe;
        request.wants_decisions = true;
        RunResult result = run_with(request, decisions);
        if (result.verdict != Verdict::pass)
            return std::nullopt;
        return std::move(result.decisions);
    }

    std::vector<Place> differences_to(Decisions passing) const {
        Decisions failing = failing_.decisions;
        std::ranges::sort(failing);
        std::ranges::sort(passing);
        Decisions differing;
        std::ranges::set_symmetric_difference(failing, passing, std::back_inserter(differing));
        std::vector<Place> places(differing.size());
        std::ranges::transform(differing, places.begin(), &Decision::place);
        return places;
    }

    bool inspect(const Decisions& decisions) {
        RunRequest request = base_;
        request.inspect = true;
        request.logging = agent::Logging::notable;
        request.watched = differences_to(decisions);
        RunResult result = run_with(request, decisions);
        if (result.verdict != Verdict::pass)
            return false;
        found_.result = std::move(result);
        found_.differences = std::move(request.watched);
        return true;
    }

    Runner& runner_;
    const RunResult& failing_;
    const RunRequest base_;
    const std::chrono::steady_clock::time_point deadline_ =
        std::chrono::steady_clock::now() + passing_time_max;
    PassingRun found_;
};

} // namespace

PassingRun find_passing_run(Runner& runner, const Finding& failing) {
    return PassingSearch(runner, failing).run();
}

} // namespace mpirepro
