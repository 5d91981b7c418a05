// The progress engine, and the one way to wait.
#pragma once

#include "control/hooks.hpp"
#include "core/function_ref.hpp"

namespace minimpi {

// Polls the transport and each component once; true if anything happened. A component's progress
// function may call it, or wait, and must then expect to be re-entered. A packet handler may not.
bool progress();

// Progress for a call that does not wait. If there was no work, lets others use a shared core.
bool poll_once();

// Calls control::awaits for each thing that a thread is about to sleep on.
using NameAwaited = FunctionRef<void()>;

// Drives progress until `done`, which has no side effects. Other threads get the global lock in
// the meantime. What `done` reads must change only inside progress, or be followed by
// wake_local_threads or transport::ring_doorbell.
void wait_until(FunctionRef<bool()> done, NameAwaited name_awaited);

// One step of a wait: sleeps, unless a last poll finds work or `done`. True if a scheduler ended
// the sleep because the job is quiet.
bool poll_then_sleep(FunctionRef<bool()> done, NameAwaited name_awaited,
                     control::Patience patience);

// Makes this rank's sleeping threads look again.
void wake_local_threads();

// Finds out whether a wait should yield its core between polls.
void tune_waiting();
// False if the job has more ranks than cores.
bool has_own_core();
// Whether a call may idle for a moment with the global lock held, and keep nobody waiting.
bool may_spin();
// How many fastboxes a call may look at, with the global lock held, before it waits in earnest.
int peeks_before_waiting();

// For each turn of a loop that polls. Spares the processor its wrong guesses at the loop's end.
inline void relax_core() {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

} // namespace minimpi
