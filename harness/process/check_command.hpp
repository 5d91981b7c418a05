// Lets the user's --check command judge a run that ended normally.
#pragma once

#include "process/fork_server.hpp"
#include "process/run.hpp"

namespace mpirepro {

// Turns a pass into a failure or into `unknown`, unless the command exits with status 0.
void apply_check_command(const Settings& settings, const Workspace& workspace,
                         const OutputFiles& files, Janitor& janitor, RunResult& result);

} // namespace mpirepro
