// The real libc and kernel, underneath our interposed functions.
#pragma once

#include <atomic>
#include <cstdint>
#include <dlfcn.h>
#include <linux/futex.h>
#include <linux/prctl.h>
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

// The si_code of a dispatched call, from <asm-generic/siginfo.h>, which clashes with <signal.h>.
inline constexpr int user_dispatch_code = 2;

// The kernel reads this at each system call of a rank that may be reset; see reset/rank_reset.cpp.
inline volatile char dispatch_selector = SYSCALL_DISPATCH_FILTER_ALLOW;

// While one exists, system calls are the agent's own, and need no watching.
class OwnCalls {
public:
    OwnCalls() { dispatch_selector = SYSCALL_DISPATCH_FILTER_ALLOW; }
    ~OwnCalls() { dispatch_selector = before_; }
    OwnCalls(const OwnCalls&) = delete;
    OwnCalls& operator=(const OwnCalls&) = delete;

private:
    char before_ = dispatch_selector;
};

inline void futex_wait(std::atomic<std::uint32_t>& word, std::uint32_t value) {
    const OwnCalls own;
    kernel_call(SYS_futex, reinterpret_cast<long>(&word), FUTEX_WAIT, value);
}

inline void futex_wake(std::atomic<std::uint32_t>& word) {
    const OwnCalls own;
    kernel_call(SYS_futex, reinterpret_cast<long>(&word), FUTEX_WAKE, 1);
}

// Zeroed memory that all ranks will share. It costs nothing until it is touched.
void* map_shared_zeroes(std::size_t bytes);
// Null in place of ending the process.
void* try_map_shared_zeroes(std::size_t bytes);

template <typename Value>
Value* map_shared() {
    return static_cast<Value*>(map_shared_zeroes(sizeof(Value)));
}

} // namespace mpirepro::agent
