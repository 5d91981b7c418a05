// A job stays on one core, but is told a fixed number. With one, OpenMP would start no threads
// and pass falsely; with the machine's own, a schedule would not replay elsewhere.
#include "agent/run_block.hpp"
#include "agent/system.hpp"

#include <cstdlib>
#include <pthread.h>
#include <sched.h>
#include <sys/sysinfo.h>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

// From the environment, since libgomp asks before our constructor has run.
int claimed_processors() {
    const char* count = std::getenv(processors_variable);
    return count != nullptr ? static_cast<int>(std::strtol(count, nullptr, 10)) : 1;
}

int claim_affinity(std::size_t bytes, cpu_set_t* set) {
    CPU_ZERO_S(bytes, set);
    for (int processor = 0; processor < claimed_processors(); ++processor)
        CPU_SET_S(static_cast<std::size_t>(processor), bytes, set);
    return 0;
}

} // namespace

MPIREPRO_EXPORT int sched_getaffinity(pid_t /*process*/, std::size_t bytes,
                                      cpu_set_t* set) noexcept {
    return claim_affinity(bytes, set);
}

MPIREPRO_EXPORT int pthread_getaffinity_np(pthread_t /*thread*/, std::size_t bytes,
                                           cpu_set_t* set) noexcept {
    return claim_affinity(bytes, set);
}

MPIREPRO_EXPORT int sched_setaffinity(pid_t /*process*/, std::size_t /*bytes*/,
                                      const cpu_set_t* /*set*/) noexcept {
    return 0;
}

MPIREPRO_EXPORT int pthread_setaffinity_np(pthread_t /*thread*/, std::size_t /*bytes*/,
                                           const cpu_set_t* /*set*/) noexcept {
    return 0;
}

MPIREPRO_EXPORT int pthread_attr_setaffinity_np(pthread_attr_t* /*attributes*/,
                                                std::size_t /*bytes*/,
                                                const cpu_set_t* /*set*/) noexcept {
    return 0;
}

MPIREPRO_EXPORT int get_nprocs() noexcept {
    return claimed_processors();
}

MPIREPRO_EXPORT long sysconf(int name) noexcept {
    return name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF
               ? claimed_processors()
               : MPIREPRO_REAL(sysconf)(name);
}

} // namespace mpirepro::agent
