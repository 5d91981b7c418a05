// The real libc and kernel, underneath our interposed functions.
#include "agent/system.hpp"

#include "agent/job.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace mpirepro::agent {

long kernel_call(long number, long a, long b, long c, long d, long e, long f) {
    return MPIREPRO_REAL(syscall)(number, a, b, c, d, e, f);
}

void* try_map_shared_zeroes(std::size_t bytes) {
    const int file = memfd_create(scheduler_memory_name, MFD_CLOEXEC);
    if (file < 0)
        return nullptr;
    void* memory = ftruncate(file, static_cast<off_t>(bytes)) != 0
                       ? MAP_FAILED
                       : mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return memory != MAP_FAILED ? memory : nullptr;
}

void* map_shared_zeroes(std::size_t bytes) {
    void* memory = try_map_shared_zeroes(bytes);
    if (memory == nullptr) {
        std::snprintf(
            block->reason.characters.data(), block->reason.characters.size(),
            "cannot map the scheduler's memory: %s. Raise the limits (ulimit -v, ulimit -n)",
            std::strerror(errno));
        _exit(1);
    }
    return memory;
}

} // namespace mpirepro::agent
