// Lets a rank that exits go back to its start, so that the next run needs no fork.
#pragma once

#include <atomic>
#include <cstdint>

namespace mpirepro::agent {

// Shared. The server sets it up before a run and reads it afterwards.
struct ResetState {
    std::atomic<bool> possible; // any rank may clear it, with or without the baton
    int ranks_reset;
};
inline ResetState* reset_state = nullptr;

// In a freshly forked rank. It returns again after each reset.
void mark_start_of_rank();

// From here on, a system call that cannot be undone rules a reset out.
void watch_system_calls();

} // namespace mpirepro::agent
