// Brings libgomp's inline futex calls to the scheduler.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

// In the server, once.
void prepare_for_libgomp();

// For the calling thread, as soon as its rank has another.
void intercept_libgomp(Thread& self);

// In the server, for a thread that is in a real futex wait.
void call_back_from_libgomp(const Thread& thread);

} // namespace mpirepro::agent
