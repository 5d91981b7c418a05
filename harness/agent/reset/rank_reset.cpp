// Lets a rank that exits go back to its start, so that the next run needs no fork.
//
// System call dispatch shows us every call that the program makes. At the first one that cannot be
// undone, the rank drops all of this, makes the call by itself, and goes on as any forked rank.
#include "agent/reset/rank_reset.hpp"

#include "agent/failures.hpp"
#include "agent/job.hpp"
#include "agent/reset/kernel_state.hpp"
#include "agent/reset/memory_image.hpp"
#include "agent/system.hpp"

#include <cerrno>
#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>

namespace mpirepro::agent {
namespace {

// Each costs a signal, and by now they have cost more than a fork.
constexpr int dispatched_calls_max = 500;

ucontext_t start_of_rank;
struct sigaction program_sigsys_action;
bool can_be_reset = false;
int dispatched_calls = 0;

void rule_out_reset() {
    reset_state->possible = false;
    can_be_reset = false;
    prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_OFF, 0, 0, nullptr);
    MPIREPRO_REAL(sigaction)(SIGSYS, &program_sigsys_action, nullptr);
    abandon_memory_image();
}

// Returns if the rank has to exit for real.
void reset_in_place(long exit_status) {
    const Thread* self = controlled();
    if (self == nullptr || block->outcome.ending != Ending::running || !reset_state->possible ||
        !find_written_pages())
        return;
    undo_system_calls();
    ++reset_state->ranks_reset;
    block->processes[static_cast<std::size_t>(self->id.rank())] = 0;
    rank_exited(self->id.rank(), W_EXITCODE(static_cast<int>(exit_status & 0xff), 0));
    restore_written_pages();
    // This also puts back the signal mask and the floating-point modes.
    setcontext(&start_of_rank);
}

void on_watched_call(int signal, siginfo_t* info, void* context) {
    dispatch_selector = SYSCALL_DISPATCH_FILTER_ALLOW;
    const int saved_errno = errno;
    auto& saved = *static_cast<ucontext_t*>(context);
    const processor::SystemCall call = processor::system_call_of(saved);
    const bool dispatched = info->si_code == user_dispatch_code;
    const bool native = dispatched && info->si_arch == processor::audit_architecture;
    if (native && call.number == SYS_exit_group)
        reset_in_place(call.arguments[0]);
    if (native && ++dispatched_calls <= dispatched_calls_max && can_undo(call)) {
        const auto& [a, b, c, d, e, f] = call.arguments;
        long result = kernel_call(call.number, a, b, c, d, e, f);
        result = result == -1 ? -errno : result;
        processor::set_system_call_result(saved, result);
        if (note_system_call(call, result))
            watch_system_calls();
        else
            rule_out_reset();
    } else {
        rule_out_reset();
        if (dispatched)
            processor::repeat_system_call(saved);
        else
            std::raise(signal);
    }
    errno = saved_errno;
}

bool start_dispatch() {
    struct sigaction action{};
    action.sa_sigaction = on_watched_call;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    MPIREPRO_REAL(sigaction)(SIGSYS, &action, &program_sigsys_action);
    // The handler returns through libc's trampoline, whose one call must not come back to it.
    MPIREPRO_REAL(sigaction)(SIGSYS, nullptr, &action);
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, nullptr, &blocked);
    return processor::signal_return_bytes > 0 && sigismember(&blocked, SIGSYS) == 0 &&
           prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, action.sa_restorer,
                 processor::signal_return_bytes + 1, &dispatch_selector) == 0;
}

} // namespace

void mark_start_of_rank() {
    if (!start_dispatch()) {
        rule_out_reset();
        return;
    }
    note_kernel_state();
    getcontext(&start_of_rank);
    // The image holds `true`, so after a reset there is nothing more to do.
    if (!std::exchange(can_be_reset, true) && !take_memory_image())
        rule_out_reset();
}

void watch_system_calls() {
    if (can_be_reset)
        dispatch_selector = SYSCALL_DISPATCH_FILTER_BLOCK;
}

} // namespace mpirepro::agent
