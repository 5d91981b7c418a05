// Decides which runs a search makes.
#pragma once

#include "process/run.hpp"

namespace mpirepro {

// It learns every result of a batch, in order, before it plans the next. So what a search does
// for a seed cannot depend on how many runs go on at once.
class Planner {
public:
    virtual ~Planner() = default;

    // Empty when there is nothing left to try.
    virtual std::vector<RunRequest> next_batch() = 0;
    virtual void learn(const RunRequest& request, const RunResult& result) = 0;
    // The number in the whole search of the run learnt last, when so many have been made here.
    virtual std::uint64_t number_of_last(std::uint64_t made) const { return made; }
};

} // namespace mpirepro
