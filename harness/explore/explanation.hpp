// Says in MPI's terms which legal behaviours an inspected run took.
#pragma once

#include "process/run.hpp"

namespace mpirepro {

// A sentence for each decision, in order.
std::vector<std::string> describe_decisions(const RunResult& result);

// The last few wildcard receives that took the oldest message, but could have taken another.
std::vector<std::string> describe_contested_matches(const RunResult& result);

// Names for the kinds of choice that a search met, and for how far it took them.
std::vector<std::string> describe_kinds(const std::array<bool, decision_kinds>& met,
                                        bool exhausted);

// The option that rules out what the run needed, or empty.
std::string option_to_get_past(const RunResult& result);

} // namespace mpirepro
