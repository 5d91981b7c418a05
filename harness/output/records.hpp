// Turns what a verb found into the parts of a result that outlast the program and its build.
#pragma once

#include "explore/exploration.hpp"
#include "result/result.hpp"
#include "watch/tally.hpp"

namespace mpirepro {

// With its name, title and subject.
Result result_about(Activity activity, const Job& job);
Result result_about_command(Activity activity, const std::vector<std::string>& command);

// One of an inspected run's failures, without its text and schedule.
FailureRecord record_of(const RunResult& run, std::size_t failure = 0);

// Each gives the result its verdict, counts and warnings, and the last also its failures.
void add_outcome(Result& result, const Exploration& exploration);
void add_outcome(Result& result, const RunResult& run);
void add_outcome(Result& result, const WatchTally& tally);

} // namespace mpirepro
