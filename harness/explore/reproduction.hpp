// Turns a failing run into a schedule that has been seen to fail again, with its stacks.
#pragma once

#include "explore/passing_run.hpp"

namespace mpirepro {

struct Reproduction {
    Schedule schedule;
    RunResult result;         // of an inspected run
    std::uint64_t number = 0; // of the schedule in the search that found it
    bool repeats_exactly = true;
    std::filesystem::path file; // once saved
    PassingRun passing;
    bool is_shrunk = false;
};

using FailureTest = std::function<bool(const RunResult&)>;

// Accepts runs that fail first in the way that this one did.
FailureTest fails_like(const RunResult& result);

// Repeats the run under inspection. The caller checks that the result is what it was.
Reproduction inspect_again(Runner& runner, const Finding& finding, PassingRun passing = {});

// The same, after looking for a passing run to show beside it.
Reproduction inspect_with_passing_run(Runner& runner, const Finding& finding);

} // namespace mpirepro
