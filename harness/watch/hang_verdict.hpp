// What the samples of a job at its timeout come to.
#pragma once

#include "watch/hang_probe.hpp"
#include "watch/watch_run.hpp"

namespace mpirepro {

// Equal stacks are merged. The group that says most comes first: the odd rank, if there is one.
std::vector<StackGroup> merge_stacks(const Sampling& sampling);

// Why the job cannot be called stuck; empty if it can.
std::string sign_of_life(const Sampling& sampling, bool printed_meanwhile);

Signature hang_of(const Sampling& sampling, const std::vector<StackGroup>& groups);

} // namespace mpirepro
