// Keeps the story of an inspected run: its moments, and in a long run those that matter most.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

inline bool story_is_wanted() {
    return block->plan.inspect;
}

void reset_story();

// The rest are for runs whose story is wanted.
void tell(Thread& self, Moment moment);
// The call that `self.function` names begins to take effect.
void tell_call(Thread& self, std::uint64_t object = 0);
void tell_access(Thread& self, const Point& access, const void* address, std::size_t size);
// Tells only departures from the default, and choices at watched places.
void tell_choice(Thread& self, const StoryChoice& choice,
                 Token operation = minimpi::control::no_token, std::span<const Token> options = {});
void tell_failure(ThreadId thread);

} // namespace mpirepro::agent
