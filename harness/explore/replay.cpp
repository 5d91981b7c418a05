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

bool has_followed(const RunResult& result, const Trail& saved) {
    return result.trail.steps == saved.steps && result.trail.hash == saved.hash;
}

RunRequest request_to_follow(const Schedule& schedule, bool by_order) {
    return {.decisions = schedule.decisions,
            .shared_sites = by_order ? schedule.shared_order : schedule.shared_sites,
            .inspect = true,
            .sites_by_order = by_order,
            .logging = agent::Logging::notable,
            .compare_to = &schedule.trail,
            .focus_step = schedule.trail.steps};
}

} // namespace

Schedule fitted_to_build(Runner& runner, Schedule schedule) {
    if (schedule.shared_order.empty())
        return schedule;
    const auto run = [&](bool by_order) {
        RunRequest request = request_to_follow(schedule, by_order);
        request.last_step = schedule.trail.steps + 1;
        try {
            return runner.run(request);
        } catch (const CannotTell&) {
            return RunResult{}; // the search will meet the same obstacle, and report it
        }
    };
    if (has_followed(run(false), schedule.trail))
        return schedule;
    if (const RunResult result = run(true); has_followed(result, schedule.trail)) {
        schedule.shared_sites.clear();
        for (const agent::MetSite& met : result.met_sites)
            schedule.shared_sites.push_back(met.site);
    }
    return schedule;
}

RunResult replay(Runner& runner, const Schedule& schedule) {
    RunRequest request = request_to_follow(schedule, false);
    RunResult result = runner.run(request);
    if (!has_followed(result, schedule.trail) && !schedule.shared_order.empty()) {
        request = request_to_follow(schedule, true);
        result = runner.run(request);
    }
    if (has_followed(result, schedule.trail) || result.verdict == Verdict::unknown)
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
