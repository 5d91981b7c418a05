// The tree along which data travel on a large communicator.
#pragma once

#include "coll/schedule.hpp"

namespace minimpi::coll {

// One rank's place in it. Each subtree is a run of ranks, counted from the root, that begins with
// its own top. Short data get a wide tree: a further message then costs less than a further level,
// above all where each level waits for ranks to get a core.
struct Tree {
    Tree(const Schedule& schedule, int root, std::uint64_t bytes);

    int parent = MPI_PROC_NULL;
    std::vector<std::vector<int>> children; // by level, from the leaves up, and in rank order
};

} // namespace minimpi::coll
