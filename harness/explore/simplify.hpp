// Looks for the simplest schedule that fails in the same way.
#pragma once

#include "explore/reproduction.hpp"

namespace mpirepro {

// Switches and unbuffered sends often matter only through what a wildcard, probe or wait then got.
// Saying that directly takes fewer decisions, and explains more. The run logged everything.
std::vector<Decision> direct_decisions_of(const RunResult& logged);
// A longer run is not worth logging for that.
inline constexpr std::uint64_t restated_steps_max = 100'000;

// Makes a bounded number of runs. The result has no more decisions than the finding had.
Finding simplified(Runner& runner, Finding finding, const FailureTest& still_fails);

} // namespace mpirepro
