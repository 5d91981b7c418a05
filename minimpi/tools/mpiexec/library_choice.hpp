// Makes a program that was linked with another library of the standard ABI load minimpi.
#pragma once

#include "tools/mpiexec/command_line.hpp"

namespace minimpi::launcher {

// Changes the environment that ranks inherit. The minimpi beside the launcher wins, unless
// LD_LIBRARY_PATH leads to another copy of minimpi first.
void make_ranks_load_minimpi(const std::vector<Program>& programs);

} // namespace minimpi::launcher
