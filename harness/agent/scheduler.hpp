// The baton: scheduling points, blocking and waking, and the end of a run.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

// Lets another thread run before `point`.
void reach(Thread& self, const Point& point);

// The same for a thread that found nothing to do, which counts towards a livelock.
void reach_idle(Thread& self, const void* site, ThreadState state = ThreadState::yielding,
                bool on_clock = false);

// Waits in `state`. True if `key` was woken, false if the deadline or the thread's patience ended.
bool wait_on(Thread& self, std::uintptr_t key, ThreadState state = ThreadState::blocked,
             std::uint64_t deadline_ns = never_ns, std::uint32_t bits = ~0U);

void wake_thread(Thread& thread);
// Wakes up to `count` of the rank's waiters on `key`, and returns how many.
int wake_waiters(int rank, std::uintptr_t key, int count = 1 << 30, std::uint32_t bits = ~0U);

// A slot for a new thread of the rank, which first runs when it is given the baton.
Thread& add_thread(int rank);
void await_first_turn(Thread& self);

// Gives up the baton. Null tells the server that the run has ended.
void hand_to(Thread* next);

// Passes the baton on behalf of a thread that will never want it back.
void pass_baton(Thread& leaver);

void end_run(Ending ending);
[[gnu::format(printf, 1, 2)]] void end_run_unknown(const char* reason, ...);

// For a thread that goes no further: stays where it is until the server kills the rank.
// Returns only if a debugger asks for this thread.
void stand_still(Thread& self);
[[noreturn]] void stand_still_for_good(Thread& self);

} // namespace mpirepro::agent
