// Prints the result of explore: its failures, or how much was tried.
#pragma once

#include "explore/exploration.hpp"

namespace mpirepro {

void print_exploration(const Exploration& exploration, const ExploreOptions& options,
                       const Settings& settings);

} // namespace mpirepro
