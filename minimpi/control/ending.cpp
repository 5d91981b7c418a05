// Ends the job through the scheduler, or else through the launcher.
#include "control/ending.hpp"

#include "control/seams.hpp"
#include "core/process.hpp"

#include <cstdio>
#include <unistd.h>

namespace minimpi::control {

void end_job(Ending ending, int code, const char* message) {
    std::fflush(nullptr);
    if (attached())
        hooks->end_job(ending, code, message);
    std::fprintf(stderr, "minimpi: rank %d: %s\n", process.rank, message);
    notify_launcher(job::Notice::Event::aborted, code);
    // Not exit: the program's exit handlers may call MPI, and other threads are still running.
    _exit(code != 0 && code % 256 == 0 ? 1 : code);
}

} // namespace minimpi::control
