// The real libc and kernel, underneath our interposed functions.
#pragma once

#include <atomic>
#include <cstdint>
#include <dlfcn.h>
#include <linux/futex.h>
#include <sys/syscall.h>

#define MPIREPRO_EXPORT extern "C" [[gnu::visibility("default")]]

// libc's own definition of a function. It is looked up at first use, since other libraries'
// constructors call in before ours has run.
#define MPIREPRO_REAL(name)                                                                        \
    [] {                                                                                           \
        static const auto real = reinterpret_cast<decltype(&::name)>(dlsym(RTLD_NEXT, #name));     \
        return real;                                                                               \
    }()

namespace mpirepro::agent {

long kernel_call(long number, long a = 0, long b = 0, long c = 0, long d = 0, long e = 0,
                 long f = 0);

inline void futex_wait(std::atomic<std::uint32_t>& word, std::uint32_t value) {
    kernel_call(SYS_futex, reinterpret_cast<long>(&word), FUTEX_WAIT, value);
}

inline void futex_wake(std::atomic<std::uint32_t>& word) {
    kernel_call(SYS_futex, reinterpret_cast<long>(&word), FUTEX_WAKE, 1);
}

// Zeroed memory that all ranks will share. It costs nothing until it is touched.
void* map_shared_zeroes(std::size_t bytes);

template <typename Value>
Value* map_shared() {
    return static_cast<Value*>(map_shared_zeroes(sizeof(Value)));
}

} // namespace mpirepro::agent
