// A rank's process id is the same in every run, since programs seed random numbers with it.
// syscall(SYS_getpid) gives the real one. The harness translates paths under /proc.
#include "agent/process_ids.hpp"

#include "agent/job.hpp"
#include "agent/system.hpp"

#include <csignal>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

pid_t steady_result_of(long call) {
    return steady_id_of(static_cast<pid_t>(kernel_call(call)));
}

} // namespace

pid_t real_id_of(pid_t id) {
    const pid_t real = block != nullptr && is_steady_id(id)
                           ? block->processes[static_cast<std::size_t>(id - first_steady_id)]
                           : 0;
    return real != 0 ? real : id;
}

pid_t steady_id_of(pid_t id) {
    if (block != nullptr && block->plan.steady_ids && id != 0)
        for (int rank = 0; rank < block->plan.ranks; ++rank)
            if (block->processes[static_cast<std::size_t>(rank)] == id)
                return first_steady_id + rank;
    return id;
}

MPIREPRO_EXPORT pid_t getpid() noexcept {
    return steady_result_of(SYS_getpid);
}

MPIREPRO_EXPORT pid_t getppid() noexcept {
    return steady_result_of(SYS_getppid);
}

// A main thread is known by having its process's id.
MPIREPRO_EXPORT pid_t gettid() noexcept {
    return steady_result_of(SYS_gettid);
}

MPIREPRO_EXPORT int kill(pid_t process, int signal) noexcept {
    return static_cast<int>(syscall(SYS_kill, process, signal));
}

MPIREPRO_EXPORT int tgkill(pid_t process, pid_t thread, int signal) {
    return static_cast<int>(syscall(SYS_tgkill, process, thread, signal));
}

MPIREPRO_EXPORT int sigqueue(pid_t process, int signal, sigval value) noexcept {
    return MPIREPRO_REAL(sigqueue)(real_id_of(process), signal, value);
}

} // namespace mpirepro::agent
