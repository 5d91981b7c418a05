// Looks for a run that passes, and differs from a failing one in as few choices as it can.
#pragma once

#include "explore/search.hpp"

namespace mpirepro {

struct PassingRun {
    std::optional<RunResult> result; // inspected
    std::vector<Place> differences;  // the first places where only one of the runs departs
    int tries = 0;                   // 0 if nobody looked
};

PassingRun find_passing_run(Runner& runner, const Finding& failing);

} // namespace mpirepro
