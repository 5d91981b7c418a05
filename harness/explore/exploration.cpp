// A whole search of one job, from the first run to the confirmed failures.
#include "explore/exploration.hpp"

#include "explore/exhaustive.hpp"
#include "explore/replay.hpp"
#include "explore/simplify.hpp"
#include "explore/wording.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

// A failure that will not come back takes a whole shrink to find that out.
constexpr int unrepeatable_failures_max = 3;
// Failures that were the wanted one in all but their stacks. Each costs an inspection.
constexpr int near_misses_max = 50;

class Collector {
public:
    Collector(Search& search, Runner& runner, Exploration& exploration, bool shrinks)
        : search_(search), runner_(runner), exploration_(exploration), shrinks_(shrinks) {}

    void collect_any(bool keep_going) {
        while (misses_ < unrepeatable_failures_max &&
               (keep_going || exploration_.failures.empty())) {
            const std::optional<Finding> finding = search_.next_failure();
            if (!finding)
                return;
            if (std::ranges::none_of(exploration_.failures, fails_like(finding->result),
                                     &Reproduction::result))
                confirm(*finding);
        }
    }

    void collect_wanted(const std::function<bool(const RunResult&, bool)>& wanted) {
        const FailureTest might_be_wanted = [&](const RunResult& result) {
            return wanted(result, false);
        };
        std::optional<Finding> other;
        for (int near_misses = 0; near_misses < near_misses_max;) {
            const std::optional<Finding> finding = search_.next_failure();
            if (!finding)
                break;
            if (!other)
                other = finding;
            if (!might_be_wanted(finding->result))
                continue;
            Reproduction reproduction = inspect_again(runner_, *finding);
            if (!wanted(reproduction.result, true)) {
                ++near_misses;
                continue;
            }
            // Shrinking sees no stacks, so it can end at a failure that only looks the same.
            if (shrinks_)
                reproduction = shrunk(*finding, might_be_wanted);
            if (!wanted(reproduction.result, true))
                reproduction = inspect_with_passing_run(runner_, *finding);
            if (reproduction.result.verdict != Verdict::fail)
                break;
            exploration_.failures.push_back(std::move(reproduction));
            return;
        }
        if (other)
            confirm(*other);
    }

private:
    Reproduction shrunk(const Finding& finding, const FailureTest& still_fails) {
        Reproduction reproduction =
            inspect_with_passing_run(runner_, simplified(runner_, finding, still_fails));
        reproduction.is_shrunk = true;
        return reproduction;
    }

    void confirm(const Finding& finding) {
        const FailureTest same = fails_like(finding.result);
        Reproduction reproduction =
            shrinks_ ? shrunk(finding, same) : inspect_again(runner_, finding);
        if (same(reproduction.result)) {
            exploration_.failures.push_back(std::move(reproduction));
            return;
        }
        ++misses_;
        if (reproduction.result.verdict == Verdict::unknown &&
            !reproduction.result.reason.empty()) {
            exploration_.reason = reproduction.result.reason;
            return;
        }
        exploration_.reason = fmt::format(
            "schedule {} failed ({}), but not when it was run again. The program depends on "
            "something that the scheduler does not control, such as process ids, addresses, "
            "uninitialised memory or files outside its working directory",
            finding.number, headline_of(finding.result.failures.front().signature));
    }

    Search& search_;
    Runner& runner_;
    Exploration& exploration_;
    bool shrinks_;
    int misses_ = 0;
};

} // namespace

Exploration explore(Workers& workers, const ExploreOptions& options) {
    std::optional<Schedule> guide;
    if (options.guide != nullptr)
        guide = fitted_to_build(workers.first(), *options.guide);
    Portfolio portfolio(options.seed, guide ? &*guide : nullptr);
    if (!options.strategies.empty())
        portfolio.use_only(options.strategies);
    portfolio.restrict_to(options.shard, options.budget.schedules);
    Exhaustive exhaustive(workers.job().settings, options.seed);
    Search search(workers, options.exhaustive ? static_cast<Planner&>(exhaustive) : portfolio,
                  options.budget);
    search.on_progress = options.on_progress;
    Exploration exploration;
    try {
        Collector collector(search, workers.first(), exploration, options.shrinks);
        if (options.wanted)
            collector.collect_wanted(options.wanted);
        else
            collector.collect_any(options.keep_going);
        if (exploration.failures.empty() && search.first_undecided()) {
            exploration.reason = search.first_undecided()->result.reason;
            exploration.undecided = inspect_again(workers.first(), *search.first_undecided());
        }
    } catch (const CannotTell& error) {
        exploration.reason = error.what();
    }
    if (!exploration.failures.empty())
        exploration.reason.clear();
    exploration.verdict = !exploration.failures.empty() ? Verdict::fail
                          : exploration.reason.empty()  ? Verdict::pass
                                                        : Verdict::unknown;
    exploration.tally = search.tally();
    if (options.shard.count > 1) {
        exploration.shard = portfolio.shard_tally();
        exploration.tally.schedules = exploration.shard->own_runs;
        exploration.tally.failed = exploration.shard->own_failed;
    }
    exploration.writes_elsewhere = workers.job().writes_elsewhere->names();
    exploration.seconds = search.seconds();
    if (options.exhaustive) {
        exploration.coverage = {exhaustive.behaviours(), exhaustive.gap()};
        if (std::string& gap = exploration.coverage->gap;
            gap.empty() && exploration.verdict != Verdict::pass)
            gap = "not every run passed";
        else if (gap.empty() && !exploration.tally.nothing_left)
            gap = fmt::format("the budget ended after {}. Raise --schedules or --time",
                              count_of(exhaustive.behaviours(), "behaviour"));
    }
    return exploration;
}

} // namespace mpirepro
