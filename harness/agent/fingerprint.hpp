// Hashes of the program's own state, without the agent's.
#pragma once

#include "agent/job.hpp"

#include <optional>

namespace mpirepro::agent {

struct CallerState {
    std::uint64_t fingerprint; // of its registers and the top of its stack
    std::uintptr_t stack_pointer;
};

// The state of the frame that `site` returns into. Empty if there is no such frame.
std::optional<CallerState> state_of_caller(const Thread& self, const void* site);

// All writable memory of this process, but for the agent's, the calling thread's stack below
// `stack_pointer`, and the stacks of the siblings that are `moving`.
std::uint64_t fingerprint_of_memory(const Thread& self, std::uintptr_t stack_pointer,
                                    bool (*moving)(const Thread&));

} // namespace mpirepro::agent
