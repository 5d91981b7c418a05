// Prints the result of watching a command: its failures with their rates, or how much was tried.
#pragma once

#include "case/statistical.hpp"

namespace mpirepro {

void print_watch(const WatchTally& tally);
void print_failure_group(const FailureGroup& group, const WatchTally& tally);

void print_statistical_case(const Case& subject, const StatisticalResult& result);

} // namespace mpirepro
