// Shares fatal signals with the program: its own handlers run, and ours stands in for the default.
#pragma once

#include "base/processor.hpp"

#include <csignal>

namespace mpirepro::agent {

using SignalHandler = void (*)(int, siginfo_t*, void*);

struct CaughtSignal {
    siginfo_t info;
    processor::Registers registers;
};

void replace_default_action(int signal, SignalHandler handler);
void restore_default_action(int signal);

// Many a program's handler prints something and raises the signal again. This gives the fault that
// it was handling then, and otherwise the signal itself.
CaughtSignal original_of(const siginfo_t& info, const void* context);

} // namespace mpirepro::agent
