// Virtual time: clocks and sleeps.
#include "agent/libc/call.hpp"
#include "agent/livelock.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

// The calendar starts on 1 January 2024 and the other clocks at zero, so the size of a time tells
// which clock it is on.
constexpr std::uint64_t calendar_start_ns = 1'704'067'200 * second_ns;
constexpr std::uint64_t duration_seconds_max = 500'000'000;

// A program that times its work must see time pass. One that polls with a timeout must not.
constexpr std::uint64_t working_tick_ns = 1'000'000;
constexpr std::uint64_t polling_tick_ns = 1'000;
constexpr std::uint32_t reads_of_a_busy_wait = 16;
constexpr std::uint64_t turns_of_a_minute = 30'000;
constexpr std::uint64_t nap_ns = 100'000;

std::uint64_t nanoseconds_of(const timespec& time, std::uint64_t start_seconds = 0) {
    const std::uint64_t seconds =
        static_cast<std::uint64_t>(std::max<time_t>(time.tv_sec, 0)) - start_seconds;
    return seconds > duration_seconds_max
               ? never_ns
               : seconds * second_ns + static_cast<std::uint64_t>(time.tv_nsec);
}

timespec timespec_of(std::uint64_t nanoseconds) {
    return {static_cast<time_t>(nanoseconds / second_ns),
            static_cast<long>(nanoseconds % second_ns)};
}

timeval timeval_of(std::uint64_t nanoseconds) {
    const timespec time = timespec_of(nanoseconds);
    return {time.tv_sec, time.tv_nsec / 1'000};
}

// A thread gets many idle turns only when no other has anything to do, so time may then run ever
// faster. It may be working between its polls, so a minute still lasts for 30,000 of them.
std::uint64_t tick_for(const Thread& self) {
    const std::uint64_t idle_turns = idle_turns_of(self);
    if (idle_turns == 0)
        return self.polled_in_vain ? polling_tick_ns : working_tick_ns;
    const std::uint64_t doublings =
        std::min<std::uint64_t>((idle_turns - std::min(idle_turns, turns_of_a_minute)) / 1'024, 8);
    return std::min(polling_tick_ns * (1 + idle_turns / 8) << doublings, second_ns);
}

std::uint64_t read_clock(const Caller& caller) {
    Thread& self = *this_thread;
    if (self.clock_reads++ >= reads_of_a_busy_wait) {
        note_call(self, caller);
        reach_idle(self, caller.site, ThreadState::yielding, /*on_clock=*/true);
    }
    spoil_livelock_proof();
    return job->now_ns += tick_for(self);
}

int sleep_until(const Caller& caller, std::uint64_t deadline_ns) {
    Thread& self = *this_thread;
    note_call(self, caller);
    tell_libc_call(self, caller, nullptr);
    self.cancellable = true;
    self.deadline_ns = deadline_ns;
    self.wait_key = 0;
    if (!std::exchange(self.cancelled, false))
        reach_idle(self, caller.site,
                   deadline_ns == never_ns ? ThreadState::blocked : ThreadState::sleeping);
    self.cancellable = false;
    pthread_testcancel();
    return 0;
}

int sleep_for(const Caller& caller, const timespec& duration) {
    return sleep_until(caller, deadline_after(&duration));
}

bool is_valid(const timespec* time) {
    return time != nullptr && time->tv_sec >= 0 &&
           static_cast<std::uint64_t>(time->tv_nsec) < second_ns;
}

} // namespace

std::uint64_t deadline_at(const timespec* time) {
    if (time == nullptr)
        return never_ns;
    constexpr auto start_seconds = static_cast<time_t>(calendar_start_ns / second_ns);
    if (time->tv_sec < start_seconds / 2)
        return nanoseconds_of(*time);
    return time->tv_sec < start_seconds ? 0 : nanoseconds_of(*time, start_seconds);
}

std::uint64_t deadline_after(const timespec* duration) {
    const std::uint64_t length_ns = duration != nullptr ? nanoseconds_of(*duration) : never_ns;
    return length_ns == never_ns ? never_ns : job->now_ns + length_ns;
}

bool nap_on(const Caller& caller, std::uintptr_t key, std::uint64_t deadline_ns) {
    if (job->now_ns >= deadline_ns)
        return false;
    if (deadline_ns != never_ns)
        spoil_livelock_proof();
    Thread& self = *this_thread;
    self.wait_key = key;
    self.wait_bits = ~0U;
    self.deadline_ns = job->now_ns + nap_ns;
    reach_idle(self, caller.site, ThreadState::blocked);
    return true;
}

MPIREPRO_EXPORT int clock_gettime(clockid_t clock, timespec* time) noexcept {
    if (controlled() == nullptr)
        return MPIREPRO_REAL(clock_gettime)(clock, time);
    const bool calendar =
        clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
    *time = timespec_of(read_clock(MPIREPRO_CALLER) + (calendar ? calendar_start_ns : 0));
    return 0;
}

MPIREPRO_EXPORT int gettimeofday(timeval* time, void* zone) noexcept {
    const int result = MPIREPRO_REAL(gettimeofday)(time, zone);
    if (controlled() != nullptr)
        *time = timeval_of(calendar_start_ns + read_clock(MPIREPRO_CALLER));
    return result;
}

MPIREPRO_EXPORT time_t time(time_t* copy) noexcept {
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy != nullptr)
        *copy = now.tv_sec;
    return now.tv_sec;
}

MPIREPRO_EXPORT int timespec_get(timespec* time, int base) noexcept {
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

MPIREPRO_EXPORT clock_t clock() noexcept {
    return controlled() != nullptr
               ? static_cast<clock_t>(read_clock(MPIREPRO_CALLER) / (second_ns / CLOCKS_PER_SEC))
               : MPIREPRO_REAL(clock)();
}

MPIREPRO_EXPORT int getrusage(int who, rusage* usage) noexcept {
    const int result = MPIREPRO_REAL(getrusage)(who, usage);
    if (result == 0 && controlled() != nullptr) {
        usage->ru_utime = timeval_of(read_clock(MPIREPRO_CALLER));
        usage->ru_stime = {};
    }
    return result;
}

MPIREPRO_EXPORT int nanosleep(const timespec* duration, timespec* remaining) {
    return controlled() != nullptr && is_valid(duration)
               ? sleep_for(MPIREPRO_CALLER, *duration)
               : MPIREPRO_REAL(nanosleep)(duration, remaining);
}

MPIREPRO_EXPORT int clock_nanosleep(clockid_t clock, int flags, const timespec* time,
                                    timespec* remaining) {
    if (controlled() == nullptr || !is_valid(time))
        return MPIREPRO_REAL(clock_nanosleep)(clock, flags, time, remaining);
    return sleep_until(MPIREPRO_CALLER,
                       flags == TIMER_ABSTIME ? deadline_at(time) : deadline_after(time));
}

MPIREPRO_EXPORT int usleep(useconds_t microseconds) {
    return controlled() != nullptr
               ? sleep_for(MPIREPRO_CALLER, timespec_of(std::uint64_t{microseconds} * 1'000))
               : MPIREPRO_REAL(usleep)(microseconds);
}

MPIREPRO_EXPORT unsigned sleep(unsigned seconds) {
    return controlled() != nullptr ? static_cast<unsigned>(sleep_for(MPIREPRO_CALLER, {seconds, 0}))
                                   : MPIREPRO_REAL(sleep)(seconds);
}

// With no descriptors, these two are sleeps.
MPIREPRO_EXPORT int poll(pollfd* descriptors, nfds_t count, int timeout_ms) {
    return controlled() != nullptr && count == 0 && timeout_ms >= 0
               ? sleep_for(MPIREPRO_CALLER,
                           timespec_of(static_cast<std::uint64_t>(timeout_ms) * 1'000'000))
               : MPIREPRO_REAL(poll)(descriptors, count, timeout_ms);
}

MPIREPRO_EXPORT int select(int count, fd_set* readable, fd_set* writable, fd_set* failed,
                           timeval* timeout) {
    return controlled() != nullptr && timeout != nullptr &&
                   (count == 0 || (readable == nullptr && writable == nullptr && failed == nullptr))
               ? sleep_for(MPIREPRO_CALLER, {timeout->tv_sec, timeout->tv_usec * 1'000})
               : MPIREPRO_REAL(select)(count, readable, writable, failed, timeout);
}

} // namespace mpirepro::agent
