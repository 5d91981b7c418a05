// Checks one side of a case: with its defect it fails as reported, and without it it passes.
#pragma once

#include "case/statistical.hpp"
#include "explore/exploration.hpp"

namespace mpirepro {

struct SideResult {
    Exploration exploration;
    // For each failure in the report, its index in the first reproduction. Empty for any other
    // failure.
    std::vector<std::size_t> matches;

    bool is_as_reported() const { return !matches.empty(); }
};

struct CaseReport {
    const Case* subject;
    std::optional<SideResult> defect;
    std::optional<SideResult> fixed;
    std::optional<StatisticalResult> statistical; // in place of both sides

    // Empty where the side was not run, or gave no verdict.
    std::optional<bool> reproduced() const;
    std::optional<bool> fixed_passes() const;
};

// `workers` run a CaseJob of this side. The first of them keeps the ranks of the failure.
// The case sets the budget, the guide and the wanted failure in `options`.
SideResult check_case(const Case& subject, Side side, Workers& workers, ExploreOptions options);

} // namespace mpirepro
