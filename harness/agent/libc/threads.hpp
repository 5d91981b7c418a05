// Threads start, end and are joined under the baton.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

// Once, in the server.
void prepare_threads();

// In a thread that has just had its first turn.
void adopt_thread(Thread& self, const void* stack_base);

} // namespace mpirepro::agent
