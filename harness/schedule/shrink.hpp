// Cuts a failing list of decisions down to those that matter.
#pragma once

#include "schedule/decision.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace mpirepro {

using Decisions = std::vector<Decision>;

// Runs a candidate. If the failure recurs, returns the decisions that the run really took.
using Attempt = std::function<std::optional<Decisions>(const Decisions&)>;

// Goes on until no further cut keeps the failure, or `may_go_on` says no.
Decisions shrink(Decisions decisions, const Attempt& attempt,
                 const std::function<bool()>& may_go_on);

} // namespace mpirepro
