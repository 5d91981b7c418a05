// Looks for the simplest schedule that fails in the same way.
#pragma once

#include "explore/reproduction.hpp"

namespace mpirepro {

// Makes a bounded number of runs. The result has no more decisions than the finding had.
Finding simplified(Runner& runner, Finding finding, const FailureTest& still_fails);

} // namespace mpirepro
