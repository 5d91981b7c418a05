// Notices a thread that keeps finding the same values in the same places, and makes it give way.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

void map_spin_watches();
void reset_spin_watch(const Thread& thread);

// Before each instrumented access.
void watch_for_spinning(Thread& self, const void* address, std::size_t size, const void* site);

// At an access that is a scheduling point. The counts start again at each new one, so that the
// steps of a spin do not depend on earlier private work, such as on the length of a path.
void align_spin_watch(const Thread& self, const void* site);

} // namespace mpirepro::agent
