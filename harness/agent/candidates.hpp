// Which threads may run next, and which one does by default. Fairness and timers live here.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

// After this many fruitless turns, a thread runs only when no other has anything to do.
inline constexpr std::uint64_t idle_turns_max = 8;

// Whenever its `next` has changed.
void describe_next_step(Thread& thread);

// The default comes first. Empty when nothing can ever run again.
std::span<const strategy::Candidate> gather_candidates(const Thread& self);

// Makes the chosen thread runnable, and moves the clock to the end of its sleep.
void admit(Thread& thread);

} // namespace mpirepro::agent
