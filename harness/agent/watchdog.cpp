// The server's check, in real time, on what the scheduler cannot see for itself.
#include "agent/watchdog.hpp"

#include "agent/libgomp.hpp"
#include "agent/proc_file.hpp"
#include "agent/scheduler.hpp"

#include <csignal>
#include <cstdio>
#include <sys/stat.h>

namespace mpirepro::agent {
namespace {

constexpr double period_seconds = static_cast<double>(Watchdog::period_ns) / second_ns;
// A thread with no sibling to wait for is more likely to be computing than spinning.
constexpr double lone_stall_factor = 5;

ProcFile open_thread_file(const Thread& thread, const char* name) {
    std::array<char, 64> path{};
    std::snprintf(path.data(), path.size(), "/proc/%d/task/%d/%s",
                  block->processes[static_cast<std::size_t>(thread.id.rank())], thread.kernel_id,
                  name);
    return ProcFile(path.data());
}

// Waiting for the harness to answer a file call is not being blocked.
bool is_asleep(const Thread& thread) {
    return open_thread_file(thread, "status").text_after("State:")[0] == 'S' &&
           !open_thread_file(thread, "wchan").next_line().starts_with("seccomp");
}

bool output_is_too_long() {
    return std::ranges::any_of(std::array{STDOUT_FILENO, STDERR_FILENO}, [](int descriptor) {
        struct stat status{};
        return fstat(descriptor, &status) == 0 &&
               static_cast<std::uint64_t>(status.st_size) > output_bytes_max;
    });
}

// Processor time, so that a busy machine does not look like a stall. Its siblings use none.
double processor_seconds_of(const Thread& thread) {
    clockid_t clock = 0;
    timespec used{};
    if (clock_getcpuclockid(block->processes[static_cast<std::size_t>(thread.id.rank())], &clock) ==
        0)
        clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / second_ns;
}

// What could end this thread's wait, unseen by the scheduler, or null.
const char* outside_help_for(const Thread& thread) {
    // A main thread that has left stays in the kernel's count.
    const Rank& rank = job->rank_of(thread);
    const long known = rank.threads_alive + (rank.main_thread_left ? 1 : 0);
    if (rank.exiting_thread == 0 &&
        open_thread_file(thread, "status").number_after("Threads:") > known)
        return "has threads that were not started with pthread_create";
    // A handler may post a semaphore or set a flag, but may not call MPI or signal a condition.
    const bool handler_could_help =
        block->failures.items[0].cause == HangCause::livelock ||
        (thread.function != nullptr && std::string_view(thread.function).starts_with("sem_"));
    constexpr std::uint64_t timer_signals = 1U << (SIGALRM - 1) | 1U << (SIGVTALRM - 1);
    const std::uint64_t caught =
        std::strtoull(open_thread_file(thread, "status").text_after("SigCgt:"), nullptr, 16);
    return handler_could_help && (caught & timer_signals) != 0
               ? "has a handler for a timer's signal"
               : nullptr;
}

bool has_waiting_sibling(const Thread& thread) {
    return std::ranges::any_of(job->slots(), [&](const Thread& other) {
        return &other != &thread && other.id.rank() == thread.id.rank() &&
               other.state != ThreadState::vacant && other.state != ThreadState::blocked;
    });
}

} // namespace

void Watchdog::check() {
    run_seconds_ += period_seconds;
    const std::uint64_t steps = block->outcome.profile.steps;
    if (std::exchange(steps_seen_, steps) != steps)
        stall_ = {};
    else
        check_stalled_thread(*job->running);
    if (run_seconds_ > block->plan.timeout_seconds)
        end_run_unknown("a run was still going after %g s. If it needs longer, raise --timeout",
                        block->plan.timeout_seconds);
    if (output_is_too_long())
        end_run_unknown("a run wrote more than 1 GiB of output");
}

void Watchdog::check_stalled_thread(const Thread& thread) {
    if (open_thread_file(thread, "wchan").next_line().find("futex") != std::string_view::npos)
        call_back_from_libgomp(thread);
    const bool has_children = !open_thread_file(thread, "children").next_line().empty();
    const double used_seconds = processor_seconds_of(thread);
    stall_.start_seconds = stall_.start_seconds.value_or(used_seconds);
    stall_.blocked_seconds =
        is_asleep(thread) && !has_children ? stall_.blocked_seconds + period_seconds : 0;
    const double limit = block->plan.stall_seconds;
    if (stall_.blocked_seconds > limit / 2)
        end_run_unknown(
            "rank %d has been blocked for %g s outside the scheduler's control, as on a "
            "pipe, socket or signal, while no other thread may run. Make it wait through "
            "MPI or pthreads, or raise --stall if the wait ends by itself",
            thread.id.rank(), limit / 2);
    else if (const double patience =
                 has_waiting_sibling(thread) ? limit : lone_stall_factor * limit;
             used_seconds - *stall_.start_seconds > patience)
        end_run_unknown("a thread of rank %d ran for %g s without a scheduling point. If it spins "
                        "on a variable, build with mpicc.minimpi --instrument; if it computes, "
                        "raise --stall",
                        thread.id.rank(), patience);
}

void withdraw_hang_if_uncertain() {
    if (block->failures.size == 0 || block->failures.items[0].kind != FailureKind::hang)
        return;
    for (const Thread& thread : job->slots()) {
        if (thread.state == ThreadState::vacant || thread.kernel_id == 0)
            continue;
        if (const char* cause = outside_help_for(thread)) {
            withdraw_failures();
            end_run_unknown(
                "no controlled thread can go on, but rank %d %s, which might end the wait",
                thread.id.rank(), cause);
            return;
        }
    }
}

} // namespace mpirepro::agent
