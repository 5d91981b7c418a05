// Proves a livelock: every thread that can run comes back to the very same state.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

void map_livelock_proof();
void reset_livelock_proof();

// At each scheduling point. Does not return if it completes the proof.
void look_for_livelock(Thread& self);

// A loop that reads the clock or a random source may end although its state repeats.
void spoil_livelock_proof();

} // namespace mpirepro::agent
