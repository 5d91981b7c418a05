// Condition variables, barriers and one-time initialisation, on the scheduler's queues.
#include "agent/libc/call.hpp"

#include <climits>

namespace mpirepro::agent {
namespace {

int wait_for_condition(const Caller& caller, pthread_cond_t* condition, pthread_mutex_t* mutex,
                       const timespec* time) {
    Thread& self = *this_thread;
    reach_call(self, caller, condition);
    if (const int error = MPIREPRO_REAL(pthread_mutex_unlock)(mutex); error != 0)
        return error;
    wake_waiters(self.id.rank(), key_of(mutex));
    // glibc's __PTHREAD_COND_SHARED_MASK. A wait is allowed to end without a signal.
    const bool woken = (condition->__data.__wrefs & 1U) != 0
                           ? nap_on(caller, key_of(condition), deadline_at(time))
                           : wait_cancellably(self, key_of(condition), deadline_at(time));
    lock_mutex(caller, mutex);
    pthread_testcancel();
    return woken ? 0 : ETIMEDOUT;
}

void signal_condition(const Caller& caller, pthread_cond_t* condition, int count) {
    if (Thread* self = controlled()) {
        reach_call(*self, caller, condition);
        wake_waiters(self->id.rank(), key_of(condition), count);
    }
}

// The start of glibc's barrier (struct pthread_barrier). We count arrivals in its first word.
struct BarrierStart {
    unsigned arrived;
    unsigned round;
    unsigned count;
    int process_shared;
};

} // namespace

MPIREPRO_EXPORT int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
    return controlled() != nullptr ? wait_for_condition(MPIREPRO_CALLER, condition, mutex, nullptr)
                                   : MPIREPRO_REAL(pthread_cond_wait)(condition, mutex);
}

MPIREPRO_EXPORT int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                           const timespec* time) {
    return controlled() != nullptr ? wait_for_condition(MPIREPRO_CALLER, condition, mutex, time)
                                   : MPIREPRO_REAL(pthread_cond_timedwait)(condition, mutex, time);
}

MPIREPRO_EXPORT int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                           clockid_t clock, const timespec* time) {
    return controlled() != nullptr
               ? wait_for_condition(MPIREPRO_CALLER, condition, mutex, time)
               : MPIREPRO_REAL(pthread_cond_clockwait)(condition, mutex, clock, time);
}

MPIREPRO_EXPORT int pthread_cond_signal(pthread_cond_t* condition) noexcept {
    signal_condition(MPIREPRO_CALLER, condition, 1);
    return MPIREPRO_REAL(pthread_cond_signal)(condition);
}

MPIREPRO_EXPORT int pthread_cond_broadcast(pthread_cond_t* condition) noexcept {
    signal_condition(MPIREPRO_CALLER, condition, INT_MAX);
    return MPIREPRO_REAL(pthread_cond_broadcast)(condition);
}

MPIREPRO_EXPORT int pthread_barrier_wait(pthread_barrier_t* barrier) noexcept {
    Thread* self = controlled();
    if (self == nullptr)
        return MPIREPRO_REAL(pthread_barrier_wait)(barrier);
    reach_call(*self, MPIREPRO_CALLER, barrier);
    auto& state = *reinterpret_cast<BarrierStart*>(barrier);
    if (++state.arrived < state.count) {
        if (state.process_shared == 0)
            wait_on(*self, key_of(barrier));
        else
            for (const unsigned round = state.round; state.round == round;)
                nap_on(MPIREPRO_CALLER, key_of(barrier), never_ns);
        return 0;
    }
    state.arrived = 0;
    ++state.round;
    wake_waiters(self->id.rank(), key_of(barrier));
    return PTHREAD_BARRIER_SERIAL_THREAD;
}

// The routine may leave by an exception, so nobody can be relied on to wake a waiter: it polls.
MPIREPRO_EXPORT int pthread_once(pthread_once_t* once, void (*routine)()) {
    constexpr int in_progress = 1; // glibc's __PTHREAD_ONCE_INPROGRESS
    if (Thread* self = controlled())
        while ((*static_cast<volatile pthread_once_t*>(once) & in_progress) != 0) {
            note_call(*self, MPIREPRO_CALLER);
            reach_idle(*self, __builtin_return_address(0));
        }
    return MPIREPRO_REAL(pthread_once)(once, routine);
}

} // namespace mpirepro::agent
