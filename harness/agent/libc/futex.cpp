// Futexes: std::atomic::wait and std::future reach them through syscall(), libgomp directly.
#include "agent/libc/call.hpp"
#include "agent/process_ids.hpp"
#include "agent/sharing.hpp"

#include <cstdarg>
#include <unistd.h>

namespace mpirepro::agent {

namespace {

long emulate_futex(Thread& self, const Caller& caller, const processor::SystemCall& call) {
    const auto* word = reinterpret_cast<const volatile std::uint32_t*>(call.arguments[0]);
    const long operation = call.arguments[1] & FUTEX_CMD_MASK;
    const auto value = static_cast<std::uint32_t>(call.arguments[2]);
    const auto* time = reinterpret_cast<const timespec*>(call.arguments[3]);
    const bool has_bits = operation == FUTEX_WAIT_BITSET || operation == FUTEX_WAKE_BITSET;
    const std::uint32_t bits = has_bits ? static_cast<std::uint32_t>(call.arguments[5]) : ~0U;
    reach_call(self, caller, word);
    switch (operation) {
    case FUTEX_WAIT:
    case FUTEX_WAIT_BITSET: {
        if (*word != value)
            return -EAGAIN;
        const std::uint64_t deadline_ns = has_bits ? deadline_at(time) : deadline_after(time);
        // Another rank may wake it. A futex may always return early, so a nap will do.
        const bool woken =
            is_in_shared_mapping(reinterpret_cast<const void*>(call.arguments[0]))
                ? nap_on(caller, key_of(word), deadline_ns) && job->now_ns < deadline_ns
                : wait_on(self, key_of(word), ThreadState::blocked, deadline_ns, bits);
        return woken ? 0 : -ETIMEDOUT;
    }
    case FUTEX_WAKE:
    case FUTEX_WAKE_BITSET:
        return wake_waiters(self.id.rank(), key_of(word), static_cast<int>(value), bits);
    default:
        end_run_unknown("the program uses futex operation %ld, which the scheduler does not "
                        "emulate",
                        operation);
        stand_still_for_good(self);
    }
}

} // namespace

long run_system_call(const Caller& caller, const processor::SystemCall& call) {
    const auto& [a, b, c, d, e, f] = call.arguments;
    Thread* self = controlled();
    if (self != nullptr && call.number == SYS_futex)
        return emulate_futex(*self, caller, call);
    if (self != nullptr && call.number == SYS_sched_yield)
        return sched_yield();
    if (self != nullptr && call.number == SYS_getrandom) {
        fill_with_random_bytes(*self, reinterpret_cast<void*>(a), static_cast<std::size_t>(b));
        return b;
    }
    if (call.number == SYS_gettid)
        return gettid();
    const bool sends_signal =
        call.number == SYS_kill || call.number == SYS_tkill || call.number == SYS_tgkill;
    const int saved_errno = errno;
    const long result = sends_signal ? kernel_call(call.number, real_id_of(static_cast<pid_t>(a)),
                                                   real_id_of(static_cast<pid_t>(b)), c)
                                     : kernel_call(call.number, a, b, c, d, e, f);
    return result == -1 ? -std::exchange(errno, saved_errno) : result;
}

MPIREPRO_EXPORT long syscall(long number, ...) noexcept {
    processor::SystemCall call{number, {}};
    va_list arguments;
    va_start(arguments, number);
    for (long& argument : call.arguments)
        argument = va_arg(arguments, long);
    va_end(arguments);
    const long result = run_system_call({"a futex wait", __builtin_return_address(0)}, call);
    constexpr long errno_max = 4095;
    if (result >= 0 || result < -errno_max)
        return result;
    errno = static_cast<int>(-result);
    return -1;
}

} // namespace mpirepro::agent
