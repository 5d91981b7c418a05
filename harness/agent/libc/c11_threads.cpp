// <threads.h> in terms of pthreads. glibc's own version calls them internally, past our hooks.
#include "agent/system.hpp"

#include <cerrno>
#include <pthread.h>
#include <threads.h>

namespace {

int c11_result(int error) {
    switch (error) {
    case 0: return thrd_success;
    case EBUSY: return thrd_busy;
    case ENOMEM: return thrd_nomem;
    case ETIMEDOUT: return thrd_timedout;
    default: return thrd_error;
    }
}

pthread_mutex_t* posix(mtx_t* mutex) {
    return reinterpret_cast<pthread_mutex_t*>(mutex);
}

pthread_cond_t* posix(cnd_t* condition) {
    return reinterpret_cast<pthread_cond_t*>(condition);
}

} // namespace

// The routine's int comes back in the low half of the result, which is all that thrd_join reads.
MPIREPRO_EXPORT int thrd_create(thrd_t* thread, thrd_start_t routine, void* argument) {
    const auto posix_routine =
        reinterpret_cast<void* (*)(void*)>(reinterpret_cast<void (*)()>(routine));
    return c11_result(pthread_create(thread, nullptr, posix_routine, argument));
}

MPIREPRO_EXPORT int thrd_join(thrd_t thread, int* result) {
    void* value = nullptr;
    const int error = pthread_join(thread, &value);
    if (result != nullptr)
        *result = static_cast<int>(reinterpret_cast<std::intptr_t>(value));
    return c11_result(error);
}

MPIREPRO_EXPORT int thrd_sleep(const timespec* duration, timespec* remaining) {
    return nanosleep(duration, remaining);
}

MPIREPRO_EXPORT void thrd_yield() {
    sched_yield();
}

MPIREPRO_EXPORT void call_once(once_flag* flag, void (*routine)()) {
    pthread_once(&flag->__data, routine);
}

MPIREPRO_EXPORT int mtx_lock(mtx_t* mutex) {
    return c11_result(pthread_mutex_lock(posix(mutex)));
}

MPIREPRO_EXPORT int mtx_timedlock(mtx_t* mutex, const timespec* time) {
    return c11_result(pthread_mutex_timedlock(posix(mutex), time));
}

MPIREPRO_EXPORT int mtx_trylock(mtx_t* mutex) {
    return c11_result(pthread_mutex_trylock(posix(mutex)));
}

MPIREPRO_EXPORT int mtx_unlock(mtx_t* mutex) {
    return c11_result(pthread_mutex_unlock(posix(mutex)));
}

MPIREPRO_EXPORT int cnd_wait(cnd_t* condition, mtx_t* mutex) {
    return c11_result(pthread_cond_wait(posix(condition), posix(mutex)));
}

MPIREPRO_EXPORT int cnd_timedwait(cnd_t* condition, mtx_t* mutex, const timespec* time) {
    return c11_result(pthread_cond_timedwait(posix(condition), posix(mutex), time));
}

MPIREPRO_EXPORT int cnd_signal(cnd_t* condition) {
    return c11_result(pthread_cond_signal(posix(condition)));
}

MPIREPRO_EXPORT int cnd_broadcast(cnd_t* condition) {
    return c11_result(pthread_cond_broadcast(posix(condition)));
}
