// Reads the stacks and source lines of a run whose ranks are being kept.
#pragma once

#include "process/run.hpp"

namespace mpirepro {

// The frame by which to name a call, among those that were inlined at its address.
Frame caller_among(const Stack& frames);

// Fills in result.inspection, and the stacks of its failures.
void inspect(const agent::RunBlock& block, RunResult& result);

} // namespace mpirepro
