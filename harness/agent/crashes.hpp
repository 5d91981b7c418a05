// Catches a rank's fatal signals, and keeps the rank as it was for the harness to read.
#pragma once

#include <csignal>

namespace mpirepro::agent {

// The server sends it to a thread that holds the baton for too long, to learn where it is.
inline constexpr int stop_signal = SIGXCPU;

void install_crash_handlers();

// A handler needs a stack of its own to survive an overflow. One for each thread.
void add_signal_stack();
void remove_signal_stack();

void await_debugger();

} // namespace mpirepro::agent
