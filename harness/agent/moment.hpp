// What an inspected run remembers of its own course, for a timeline.
#pragma once

#include "base/processor.hpp"
#include "schedule/decision.hpp"

#include <optional>

namespace mpirepro::agent {

// Each names its thread's current call, so that it makes sense when those around it are forgotten.
struct Moment {
    enum class Type : std::uint8_t {
        called,  // into MPI, or into libc about `object`
        blocked, // in a libc call
        returned,
        polled_in_vain,
        started,  // the operation `token`, which is `what`
        finished, // likewise
        matched,  // the receive `token` took the send `other`
        probed,   // the probe `token` saw the send `other`
        woke,     // or created, the thread `other`
        read,     // `object`, at `call`. It held `value` just before
        wrote,    // likewise
        chose,    // the story's choice `other`, about the operation `token`
        offered,  // the choice before could have taken the operation `token` instead
        failed,   // as the run's failure `other`
    };
    Type type{};
    bool pinned = false; // never forgotten
    std::uint16_t slot = 0;
    std::uint16_t call = 0;              // in the story's calls; 0 is unnamed
    std::optional<std::uint16_t> sample; // in the story's samples
    ThreadId thread;
    minimpi::control::Token token = minimpi::control::no_token;
    std::uint32_t other = 0;
    std::uint64_t call_number = 0; // of its thread, from 1
    std::uint64_t object = 0;      // with a token, that operation's ordinal, since tokens come back
    std::optional<std::int64_t> value; // with a send as `other`, that one's ordinal
    minimpi::control::Operation what{};
};

struct StoryChoice {
    Decision decision;
    bool departs = false; // else it is at a watched place
};

// The top of a stack, to be unwound later: doing that in the rank could crash it.
struct StackSample {
    processor::Registers registers;
    std::size_t size;
    std::array<char, 32'768> bytes; // from the stack pointer up
};

} // namespace mpirepro::agent
