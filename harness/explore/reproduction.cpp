// Turns a failing run into a schedule that has been seen to fail again, with its stacks.
#include "explore/reproduction.hpp"

#include "explore/explanation.hpp"

namespace mpirepro {
namespace {

// Without folders, so that the same failure gives the same file in any checkout.
Stack place_of_failure(const RunResult& result) {
    constexpr std::size_t frames_max = 12;
    Stack place;
    if (!result.failures.empty())
        for (const Frame& frame : without_machinery(result.failures.front().signature.stack))
            if (!frame.function.empty() && place.size() < frames_max)
                place.push_back(
                    {frame.function, std::filesystem::path(frame.file).filename(), frame.line});
    return place;
}

} // namespace
FailureTest fails_like(const RunResult& result) {
    return [first = result.failures.front()](const RunResult& other) {
        return other.verdict == Verdict::fail && is_same_failure(first, other.failures.front());
    };
}

Reproduction inspect_again(Runner& runner, const Finding& finding, PassingRun passing) {
    const bool undecided = finding.result.verdict == Verdict::unknown;
    RunResult result =
        runner.run({.decisions = finding.result.decisions,
                    .shared_sites = finding.shared_sites,
                    .inspect = true,
                    .logging = agent::Logging::notable,
                    .last_step = undecided ? finding.result.outcome.profile.steps + 1 : 0,
                    .focus_step = finding.result.trail.steps,
                    .watched = passing.differences});
    const Job& job = runner.job();
    Schedule schedule{.settings = job.settings,
                      .directory = job.directory,
                      .ran_in = job.directory,
                      .input = result.read_input ? *job.input->content() : "",
                      .decisions = result.decisions,
                      .notes = describe_decisions(result),
                      .shared_sites = finding.shared_sites,
                      .failure = result.failures.empty() ? FailureKind::none
                                                         : result.failures.front().signature.kind,
                      .failure_place = place_of_failure(result),
                      .event_hash = result.outcome.hash,
                      .trail = result.trail};
    for (const agent::MetSite& met : result.met_sites)
        schedule.shared_order.push_back(met.order);
    const bool exact = result.outcome.hash == finding.result.outcome.hash;
    return {std::move(schedule), std::move(result), finding.number, exact, {}, std::move(passing)};
}

// The failing run comes last, so that its ranks are still there for a debugger.
Reproduction inspect_with_passing_run(Runner& runner, const Finding& finding) {
    return inspect_again(runner, finding, find_passing_run(runner, finding));
}

} // namespace mpirepro
