// Windows whose memory all of their ranks can load from and store to.
#pragma once

#include "rma/window.hpp"

namespace minimpi::rma {

// Collective: puts the ranks' regions and locks into one block, and so makes the window direct.
void share_memory(Window& window, control::Token creation);

struct SharedRegion {
    void* base = nullptr;
    std::int64_t bytes = 0; // zero if this process cannot reach it
    int unit = 1;
};
// MPI_PROC_NULL stands for the lowest rank that has memory in reach.
SharedRegion shared_region(Window& window, int rank);

} // namespace minimpi::rma
