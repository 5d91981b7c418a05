// Runs one job from its first fork to its last line of output.
#pragma once

#include "tools/mpiexec/processes.hpp"

namespace minimpi::launcher {

inline constexpr const char* message_prefix = "mpiexec.minimpi: ";

// Returns the job's exit status. SIGCHLD and `stop_signals` must be blocked.
int supervise(const CommandLine& line, const Inheritance& inheritance,
              const sigset_t& stop_signals);

} // namespace minimpi::launcher
