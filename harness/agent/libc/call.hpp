// What the interposed libc functions have in common.
#pragma once

#include "agent/scheduler.hpp"
#include "agent/story.hpp"
#include "agent/system.hpp"

#include <cerrno>
#include <ctime>

// Which function the program called, and from where.
#define MPIREPRO_CALLER (mpirepro::agent::Caller{__func__, __builtin_return_address(0)})

namespace mpirepro::agent {

struct Caller {
    const char* function;
    const void* site;
};

inline std::uintptr_t key_of(const volatile void* object) {
    return reinterpret_cast<std::uintptr_t>(object);
}

// Inside MPI, the program's own call stays the one that is reported.
inline void note_call(Thread& self, const Caller& caller) {
    if (self.mpi_depth == 0) {
        self.function = caller.function;
        self.call_site = caller.site;
    }
}

inline void tell_libc_call(Thread& self, const Caller& caller, const volatile void* object) {
    if (story_is_wanted() && self.mpi_depth == 0) {
        note_call(self, caller);
        tell_call(self, key_of(object));
    }
}

// Locks inside an uninstrumented MPI are its own affair, and a lone thread races with nobody.
inline void offer_switch(Thread& self, const Caller& caller, const volatile void* object) {
    note_call(self, caller);
    if ((self.mpi_depth == 0 || block->outcome.instrumented) &&
        job->rank_of(self).threads_alive > 1)
        reach(self, {PointKind::library, caller.site, key_of(object)});
}

// For a call that takes effect after its scheduling point.
inline void reach_call(Thread& self, const Caller& caller, const volatile void* object) {
    offer_switch(self, caller, object);
    tell_libc_call(self, caller, object);
}

// A wait at which pthread_cancel takes effect. The caller then calls pthread_testcancel.
inline bool wait_cancellably(Thread& self, std::uintptr_t key, std::uint64_t deadline_ns) {
    self.cancellable = true;
    const bool woken = std::exchange(self.cancelled, false) ||
                       wait_on(self, key, ThreadState::blocked, deadline_ns);
    self.cancellable = false;
    return woken;
}

// In place of a wait on an object that other processes share, since they cannot wake us: waits for
// a moment, after which the caller looks again. False once the deadline has passed.
bool nap_on(const Caller& caller, std::uintptr_t key, std::uint64_t deadline_ns);

int lock_mutex(const Caller& caller, pthread_mutex_t* mutex);

// Virtual time for an absolute time on any clock; never_ns for null.
std::uint64_t deadline_at(const timespec* time);
std::uint64_t deadline_after(const timespec* duration);

// Makes the program's call, with futexes on the scheduler's queues. Returns a result or -errno.
long run_system_call(const Caller& caller, const processor::SystemCall& call);

void fill_with_random_bytes(const Thread& self, void* buffer, std::size_t bytes);

} // namespace mpirepro::agent
