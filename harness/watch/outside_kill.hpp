// Tells a job that was killed from one that failed.
#pragma once

#include "watch/tracer.hpp"
#include "watch/watch_run.hpp"

namespace mpirepro {

// For a command that has ended, and whose failures have been picked: what killed it, or empty.
std::string outside_kill_of(const WatchedRun& run, const Observations& seen);

} // namespace mpirepro
