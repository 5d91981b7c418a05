// Where each thread stood at the end of an inspected run, and who waited for whom.
#pragma once

#include "process/run.hpp"

namespace mpirepro {

struct StandingRow {
    std::string who;  // "ranks 1-3"
    std::string call; // "MPI_Send to 0, tag 4"
    Frame caller;
};

// A wait inside libstdc++ or libgomp is placed at the program's own line below it.
Frame own_caller(const ThreadReport& thread, const Inspection& inspection);

// Ranks that stand alike share a row.
std::vector<StandingRow> standing_of_threads(const RunResult& result);

// Ranks that each wait for the next, the last for the first. Empty if there is no such cycle.
std::vector<int> wait_cycle(const RunResult& result);

std::vector<std::string> describe_unmatched_sends(const RunResult& result);

} // namespace mpirepro
