// Runs a saved schedule, and tells whether that was exact.
#pragma once

#include "process/runner.hpp"

namespace mpirepro {

// The result is inspected. If the run leaves the saved one before the step at which that failed,
// the verdict is `unknown`, and the reason names the first step that differs.
RunResult replay(Runner& runner, const Schedule& schedule);

// The schedule with this build's offsets for its instrumented instructions, if they have moved and
// their order still leads along the saved run.
Schedule fitted_to_build(Runner& runner, Schedule schedule);

} // namespace mpirepro
