// Several runners of one job, each on a core of its own.
#pragma once

#include "process/runner.hpp"

#include <deque>
#include <functional>

namespace mpirepro {

// All cores that this process may use.
int available_cores();

class Workers {
public:
    Workers(Job job, int count);

    // For work that cannot be split.
    Runner& first() { return runners_.front(); }
    const Job& job() const { return runners_.front().job(); }

    // Starts the requests in order until `enough` says so of some result, and returns the results
    // of all that were started. `enough` is called by one thread at a time.
    std::vector<RunResult> run(std::span<const RunRequest> requests,
                               const std::function<bool(const RunResult&)>& enough);

private:
    std::size_t count_;
    std::deque<Runner> runners_; // started when first needed
};

} // namespace mpirepro
