// Runs a saved schedule, and tells whether that was exact.
#include "explore/replay.hpp"

#include "explore/wording.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

// The step after which the saved trail first has a mark that the run lacks.
std::uint64_t first_differing_step(const Trail& saved, const Trail& seen) {
    const auto equal_marks = static_cast<std::uint64_t>(
        std::ranges::mismatch(saved.marks, seen.marks).in1 - saved.marks.begin());
    return std::min((equal_marks + 1) * saved.stride, saved.steps);
}

std::string describe_divergence(Runner& runner, RunRequest request, const Trail& saved,
                                const RunResult& whole) {
    request.last_step = first_differing_step(saved, whole.trail);
    const std::string when = saved.stride == 1 ? fmt::format("at step {}", request.last_step)
                                               : fmt::format("within the {} steps up to step {}",
                                                             saved.stride, request.last_step);
    std::string where;
    const RunResult stopped = runner.run(request);
    if (stopped.outcome.profile.steps < request.last_step)
        where = ": this run ended before it";
    for (const ThreadReport& thread : stopped.inspection.threads)
        if (where.empty() && thread.id == stopped.outcome.last_thread &&
            thread.call.return_address != 0)
            where = fmt::format(", where {} is now at {}", name_of(thread.id),
                                describe_call(thread.call, stopped.inspection));
    return fmt::format("the run differs from the saved one {} of {}{}", when, saved.steps, where);
}

} // namespace

RunResult replay(Runner& runner, const Schedule& schedule) {
    const RunRequest request{.decisions = schedule.decisions,
                             .shared_sites = schedule.shared_sites,
                             .inspect = true,
                             .logging = agent::Logging::notable,
                             .compare_to = &schedule.trail,
                             .focus_step = schedule.trail.steps};
    RunResult result = runner.run(request);
    const bool followed =
        result.trail.steps == schedule.trail.steps && result.trail.hash == schedule.trail.hash;
    if (followed || result.verdict == Verdict::unknown)
        return result;
    result.reason = describe_divergence(runner, request, schedule.trail, result);
    if (result.verdict == Verdict::fail)
        result.reason += fmt::format(". It went on to fail ({})",
                                     headline_of(result.failures.front().signature));
    result.verdict = Verdict::unknown;
    result.failures.clear();
    result.events.clear();
    result.inspection = {};
    return result;
}

} // namespace mpirepro
