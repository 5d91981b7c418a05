// Locks and semaphores. The real object keeps its state; only the waiting is ours.
#include "agent/libc/call.hpp"

#include <semaphore.h>

namespace mpirepro::agent {
namespace {

// A timed lock with this deadline never blocks, yet reports EDEADLK where trylock would not.
constexpr timespec long_ago{0, 0};
// A waiter that has lost the lock this often gets it next.
constexpr int lost_races_max = 4;

int try_lock(pthread_mutex_t* mutex) {
    return MPIREPRO_REAL(pthread_mutex_timedlock)(mutex, &long_ago);
}
int try_read_lock(pthread_rwlock_t* lock) {
    return MPIREPRO_REAL(pthread_rwlock_timedrdlock)(lock, &long_ago);
}
int try_write_lock(pthread_rwlock_t* lock) {
    return MPIREPRO_REAL(pthread_rwlock_timedwrlock)(lock, &long_ago);
}
int try_spin_lock(pthread_spinlock_t* lock) {
    return MPIREPRO_REAL(pthread_spin_trylock)(lock) == 0 ? 0 : ETIMEDOUT;
}
int try_semaphore(sem_t* semaphore) {
    pthread_testcancel();
    return MPIREPRO_REAL(sem_trywait)(semaphore) == 0 ? 0 : ETIMEDOUT;
}

// By glibc's own marks: PTHREAD_MUTEX_PSHARED_BIT, and `private` of struct new_sem.
bool is_process_shared(const pthread_mutex_t* mutex) {
    return (mutex->__data.__kind & 128) != 0;
}
bool is_process_shared(const pthread_rwlock_t* lock) {
    return lock->__data.__shared != 0;
}
bool is_process_shared(const sem_t* semaphore) {
    return semaphore->__size[sizeof(std::uint64_t)] != 0;
}
bool is_process_shared(const pthread_spinlock_t* /*lock*/) {
    return true; // it bears no mark
}

template <typename Lock>
int acquire(const Caller& caller, Lock* lock, int (*attempt)(Lock*),
            const timespec* time = nullptr) {
    Thread& self = *this_thread;
    reach_call(self, caller, lock);
    // A lone thread races with other processes for this one.
    if (is_process_shared(lock) && self.mpi_depth == 0 && job->rank_of(self).threads_alive == 1)
        reach(self, {PointKind::library, caller.site, 0});
    for (int lost_races = 0;; ++lost_races) {
        if (const int result = attempt(lock); result != ETIMEDOUT)
            return result;
        self.overdue = lost_races >= lost_races_max;
        if (is_process_shared(lock) ? !nap_on(caller, key_of(lock), deadline_at(time))
                                    : !wait_cancellably(self, key_of(lock), deadline_at(time)))
            return ETIMEDOUT;
    }
}

template <typename Lock>
int try_acquire(const Caller& caller, Lock* lock, int (*attempt)(Lock*)) {
    Thread* self = controlled();
    if (self != nullptr)
        reach_call(*self, caller, lock);
    const int result = attempt(lock);
    if (self != nullptr && result != 0) {
        if (story_is_wanted() && self->mpi_depth == 0)
            tell(*self, {Moment::Type::polled_in_vain});
        note_idle_turn(*self);
    }
    return result;
}

template <typename Lock>
int release(const Caller& caller, Lock* lock, int (*unlock)(Lock*)) {
    const int result = unlock(lock);
    if (Thread* self = controlled()) {
        tell_libc_call(*self, caller, lock);
        wake_waiters(self->id.rank(), key_of(lock));
        offer_switch(*self, caller, lock);
    }
    return result;
}

int through_errno(int error) {
    if (error != 0)
        errno = error;
    return error != 0 ? -1 : 0;
}

} // namespace

int lock_mutex(const Caller& caller, pthread_mutex_t* mutex) {
    return acquire(caller, mutex, try_lock);
}

// NOLINTBEGIN(bugprone-macro-parentheses): Lock is a type
#define MPIREPRO_LOCK(name, Lock, attempt)                                                         \
    MPIREPRO_EXPORT int name(Lock* lock) noexcept {                                                \
        return controlled() != nullptr ? acquire(MPIREPRO_CALLER, lock, attempt)                   \
                                       : MPIREPRO_REAL(name)(lock);                                \
    }

#define MPIREPRO_TIMED_LOCKS(timed_name, clock_name, Lock, attempt)                                \
    MPIREPRO_EXPORT int timed_name(Lock* lock, const timespec* time) noexcept {                    \
        return controlled() != nullptr ? acquire(MPIREPRO_CALLER, lock, attempt, time)             \
                                       : MPIREPRO_REAL(timed_name)(lock, time);                    \
    }                                                                                              \
    MPIREPRO_EXPORT int clock_name(Lock* lock, clockid_t clock, const timespec* time) noexcept {   \
        return controlled() != nullptr ? acquire(MPIREPRO_CALLER, lock, attempt, time)             \
                                       : MPIREPRO_REAL(clock_name)(lock, clock, time);             \
    }

#define MPIREPRO_WRAP(name, Lock, wrapper)                                                         \
    MPIREPRO_EXPORT int name(Lock* lock) noexcept {                                                \
        return wrapper<Lock>(MPIREPRO_CALLER, lock, MPIREPRO_REAL(name));                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

MPIREPRO_LOCK(pthread_mutex_lock, pthread_mutex_t, try_lock)
MPIREPRO_LOCK(pthread_rwlock_rdlock, pthread_rwlock_t, try_read_lock)
MPIREPRO_LOCK(pthread_rwlock_wrlock, pthread_rwlock_t, try_write_lock)
MPIREPRO_LOCK(pthread_spin_lock, pthread_spinlock_t, try_spin_lock)
MPIREPRO_TIMED_LOCKS(pthread_mutex_timedlock, pthread_mutex_clocklock, pthread_mutex_t, try_lock)
MPIREPRO_TIMED_LOCKS(pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock, pthread_rwlock_t,
                     try_read_lock)
MPIREPRO_TIMED_LOCKS(pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock, pthread_rwlock_t,
                     try_write_lock)
MPIREPRO_WRAP(pthread_mutex_trylock, pthread_mutex_t, try_acquire)
MPIREPRO_WRAP(pthread_rwlock_tryrdlock, pthread_rwlock_t, try_acquire)
MPIREPRO_WRAP(pthread_rwlock_trywrlock, pthread_rwlock_t, try_acquire)
MPIREPRO_WRAP(pthread_spin_trylock, pthread_spinlock_t, try_acquire)
MPIREPRO_WRAP(sem_trywait, sem_t, try_acquire)
MPIREPRO_WRAP(pthread_mutex_unlock, pthread_mutex_t, release)
MPIREPRO_WRAP(pthread_rwlock_unlock, pthread_rwlock_t, release)
MPIREPRO_WRAP(pthread_spin_unlock, pthread_spinlock_t, release)
MPIREPRO_WRAP(sem_post, sem_t, release)

MPIREPRO_EXPORT int sem_wait(sem_t* semaphore) {
    return controlled() != nullptr
               ? through_errno(acquire(MPIREPRO_CALLER, semaphore, try_semaphore))
               : MPIREPRO_REAL(sem_wait)(semaphore);
}

MPIREPRO_EXPORT int sem_timedwait(sem_t* semaphore, const timespec* time) {
    return controlled() != nullptr
               ? through_errno(acquire(MPIREPRO_CALLER, semaphore, try_semaphore, time))
               : MPIREPRO_REAL(sem_timedwait)(semaphore, time);
}

MPIREPRO_EXPORT int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* time) {
    return controlled() != nullptr
               ? through_errno(acquire(MPIREPRO_CALLER, semaphore, try_semaphore, time))
               : MPIREPRO_REAL(sem_clockwait)(semaphore, clock, time);
}

} // namespace mpirepro::agent
