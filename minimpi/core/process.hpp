// This process's place in the job, and the lock that guards all of minimpi's state.
#pragma once

#include "control/job.hpp"

#include <pthread.h>

namespace minimpi {

struct Process {
    enum class Phase : std::uint8_t { before_init, running, finalized };
    Phase phase = Phase::before_init;
    bool threaded = false; // MPI_THREAD_MULTIPLE
    bool copies_directly = true;
    int rank = 0;
    int size = 1;
    int program = 0; // MPI_APPNUM
    int segment_fd = -1;
    int notice_fd = -1;
};
inline constinit Process process;

// Fills in rank, size and the descriptors from the launcher's variables.
void read_job_variables();
void notify_launcher(job::Notice::Event event, int abort_code = 0);

inline pthread_mutex_t global_mutex = PTHREAD_MUTEX_INITIALIZER;

// Holds (or gives up) the global lock for a scope. Does nothing below MPI_THREAD_MULTIPLE.
template <int (*begin)(pthread_mutex_t*), int (*end)(pthread_mutex_t*)>
class LockScope {
public:
    LockScope() {
        if (threaded_) [[unlikely]]
            begin(&global_mutex);
    }
    ~LockScope() {
        if (threaded_) [[unlikely]]
            end(&global_mutex);
    }
    LockScope(const LockScope&) = delete;
    LockScope& operator=(const LockScope&) = delete;

private:
    const bool threaded_ = process.threaded;
};
using Locked = LockScope<pthread_mutex_lock, pthread_mutex_unlock>;
// Put one around every callback of the program's.
using Unlocked = LockScope<pthread_mutex_unlock, pthread_mutex_lock>;

} // namespace minimpi
