// The end of a job that MPI_Abort or an error cuts short.
#pragma once

#include "control/hooks.hpp"

namespace minimpi::control {

[[noreturn]] void end_job(Ending ending, int code, const char* message);

} // namespace minimpi::control
