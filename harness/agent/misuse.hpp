// The agent's side of minimpi's misuse checks: their memory, and what becomes of their findings.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

inline void* memory_of_checks = nullptr;
inline minimpi::control::AccessWatcher access_watcher = nullptr; // of this process

void map_checks();
void reset_checks();

// True if it is a failure, and false if it is only a warning.
bool record_misuse(const Thread& thread, const minimpi::control::Misuse& misuse);
// For a rank that has exited with status 0.
void check_finalized(const Thread& last);

} // namespace mpirepro::agent
