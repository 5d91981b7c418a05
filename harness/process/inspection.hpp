// Reads the stacks and source lines of a run whose ranks are being kept.
#pragma once

#include "process/run.hpp"

namespace mpirepro {

// Fills in result.inspection, and the stacks of its failures.
void inspect(const agent::RunBlock& block, RunResult& result);

} // namespace mpirepro
