// Opens gdb on a rank that is being kept, stopped at its failure.
#pragma once

#include "agent/run_block.hpp"

namespace mpirepro {

// Returns when the user leaves gdb. Throws std::runtime_error if there is nothing to attach to.
void open_debugger(agent::RunBlock& block, ThreadId thread, int gdb_output);

} // namespace mpirepro
