// What a rank's system calls change in the kernel during one run, and how that is undone.
#pragma once

#include "base/processor.hpp"

namespace mpirepro::agent {

// Before the memory image is taken.
void note_kernel_state();

// Whether the call leaves nothing in the process that undo_system_calls cannot take back.
bool can_undo(const processor::SystemCall& call);

// Takes the result, or -errno. False if what the call did cannot be undone after all.
bool note_system_call(const processor::SystemCall& call, long result);

void undo_system_calls();

} // namespace mpirepro::agent
