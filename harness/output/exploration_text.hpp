// Prints the result of explore: its failures, or how much was tried.
#pragma once

#include "explore/exploration.hpp"

namespace mpirepro {

void print_exploration(const Exploration& exploration, const ExploreOptions& options,
                       const Settings& settings);

// One of its failures, without the file.
void print_explored_failure(const Reproduction& failure, const ExploreOptions& options);

// How a shard may differ from its part of the whole search, or empty.
std::string caveat_of(const Exploration& exploration);

} // namespace mpirepro
