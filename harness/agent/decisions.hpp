// Puts each choice to the strategy, and records the answers that depart from the default.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

// These two return an index.
std::size_t decide_thread(Thread& self, std::span<const strategy::Candidate> candidates);
std::size_t decide_waiter(Thread& self, std::span<const Label> waiters);

Label decide_option(Thread& self, const minimpi::control::Choice& choice);

} // namespace mpirepro::agent
