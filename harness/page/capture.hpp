// Takes the timeline of a failure while its program and source are still at hand.
#pragma once

#include "explore/passing_run.hpp"
#include "output/failure_text.hpp"

namespace mpirepro::page {

// One JSON value, for FailureRecord::timeline. `failing` was inspected.
std::string capture_timeline(const RunResult& failing, const PassingRun& passing,
                             const std::optional<Comparison>& comparison = {});

} // namespace mpirepro::page
