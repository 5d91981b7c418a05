// The call that a thread is in, and the way to accuse one.
#pragma once

#include "check/seams.hpp"

namespace minimpi::check {

using control::Call;
using control::Check;

struct PassedHandle {
    const void* variable;
    void* before;
};

struct RunningCall {
    Call call;
    Call other_side; // of the error that the call may be about to raise
    Call truncated_receive;
    std::array<PassedHandle, 4> handles;
    std::size_t handle_count;
    bool is_serialized; // it counts against MPI_THREAD_SERIALIZED
};

// The innermost one, if a callback of the program's calls MPI.
RunningCall& running_call();
inline Call this_call() {
    return running_call().call;
}

// Ends the job, unless the misuse is only a warning.
[[gnu::cold, gnu::format(printf, 4, 5)]] void report(Check check, const Call& first,
                                                     const Call& second, const char* format, ...);

} // namespace minimpi::check
