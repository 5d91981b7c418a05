// Turns a failing run into a short schedule that has been seen to fail again, with its stacks.
#include "explore/reproduction.hpp"

#include "explore/explanation.hpp"
#include "schedule/shrink.hpp"

namespace mpirepro {
namespace {

constexpr int shrink_runs_max = 1'000;
constexpr std::chrono::seconds shrink_time_max{30};
// A candidate that runs on for this much longer than the failing run has lost the failure.
constexpr std::uint64_t overrun_factor = 10;
constexpr std::uint64_t overrun_steps_min = 100'000;

} // namespace

FailureTest fails_like(const RunResult& result) {
    return [first = result.failures.front()](const RunResult& other) {
        return other.verdict == Verdict::fail && is_same_failure(first, other.failures.front());
    };
}

Finding shrunk(Runner& runner, Finding finding, const FailureTest& still_fails) {
    const auto deadline = std::chrono::steady_clock::now() + shrink_time_max;
    RunRequest request{.shared_sites = finding.shared_sites,
                       .last_step = overrun_steps_min +
                                    overrun_factor * finding.result.outcome.profile.steps};
    int runs = 0;
    const Attempt attempt = [&](const Decisions& candidate) -> std::optional<Decisions> {
        request.decisions = candidate;
        for (;;) {
            ++runs;
            RunResult result = runner.run(request);
            if (!still_fails(result))
                return std::nullopt;
            // Waiting in vain shaped the run, but is not among its decisions. Try without it.
            if (result.outcome.abandoned_decision &&
                result.decisions.size() < request.decisions.size()) {
                request.decisions = result.decisions;
                continue;
            }
            if (result.decisions.size() <= finding.result.decisions.size())
                finding.result = result;
            return result.decisions;
        }
    };
    const auto may_go_on = [&] {
        return runs < shrink_runs_max && std::chrono::steady_clock::now() < deadline;
    };
    if (finding.result.outcome.abandoned_decision)
        attempt(Decisions(finding.result.decisions));
    shrink(finding.result.decisions, attempt, may_go_on);
    return finding;
}

Reproduction inspect_again(Runner& runner, const Finding& finding) {
    const bool undecided = finding.result.verdict == Verdict::unknown;
    RunResult result =
        runner.run({.decisions = finding.result.decisions,
                    .shared_sites = finding.shared_sites,
                    .inspect = true,
                    .logging = agent::Logging::notable,
                    .last_step = undecided ? finding.result.outcome.profile.steps + 1 : 0});
    const Job& job = runner.job();
    Schedule schedule{.settings = job.settings,
                      .directory = job.directory,
                      .input = result.read_input ? *job.input->content() : "",
                      .decisions = result.decisions,
                      .notes = describe_decisions(result),
                      .shared_sites = finding.shared_sites,
                      .failure = result.failures.empty() ? FailureKind::none
                                                         : result.failures.front().signature.kind,
                      .event_hash = result.outcome.hash,
                      .trail = result.trail};
    const bool exact = result.outcome.hash == finding.result.outcome.hash;
    return {std::move(schedule), std::move(result), finding.number, exact, {}};
}

} // namespace mpirepro
