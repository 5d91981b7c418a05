// Checks one side of a case: with its defect it fails as reported, and without it it passes.
#include "case/check_case.hpp"

#include "case/matching.hpp"

namespace mpirepro {

std::optional<bool> CaseReport::reproduced() const {
    if (!defect || defect->exploration.verdict == Verdict::unknown)
        return std::nullopt;
    return defect->is_as_reported();
}

std::optional<bool> CaseReport::fixed_passes() const {
    if (!fixed || fixed->exploration.verdict == Verdict::unknown)
        return std::nullopt;
    return fixed->exploration.verdict == Verdict::pass;
}

SideResult check_case(const Case& subject, Side side, Workers& workers, ExploreOptions options) {
    options.budget = {.schedules = subject.fixed_schedules};
    if (subject.schedule)
        options.guide = &*subject.schedule;
    if (subject.defect) {
        options.wanted = [&](const RunResult& result, bool inspected) {
            return !match_failures(*subject.defect, result, inspected).empty();
        };
        if (side == Side::defect)
            options.budget = {.schedules = subject.defect->schedules, .undecided_runs = 20};
    }
    SideResult checked{explore(workers, options), {}};
    Exploration& exploration = checked.exploration;
    if (!subject.defect || exploration.failures.empty())
        return checked;

    Reproduction& reproduction = exploration.failures.front();
    reproduction.schedule.origin = {subject.name, side};
    reproduction.schedule.directory.clear();
    reproduction.schedule.ran_in.clear();
    reproduction.schedule.settings.command.front() = "program";
    checked.matches = match_failures(*subject.defect, reproduction.result, true);
    if (const std::string& why = reproduction.result.inspection.stacks_missing;
        side == Side::defect && !why.empty()) {
        exploration.verdict = Verdict::unknown;
        exploration.reason =
            "it failed, but its stacks cannot be compared with the report's: " + why;
    }
    return checked;
}

} // namespace mpirepro
