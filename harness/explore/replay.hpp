// Runs a saved schedule, and tells whether that was exact.
#pragma once

#include "process/runner.hpp"

namespace mpirepro {

// The result is inspected. If the run leaves the saved one before the step at which that failed,
// the verdict is `unknown`, and the reason names the first step that differs.
RunResult replay(Runner& runner, const Schedule& schedule);

} // namespace mpirepro
