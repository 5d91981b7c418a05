// Notices a thread that keeps finding the same values in the same places, and makes it give way.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

void map_spin_watches();
void reset_spin_watch(const Thread& thread);

// Before each instrumented access.
void watch_for_spinning(Thread& self, const void* address, std::size_t size, const void* site);

} // namespace mpirepro::agent
