// Shares fatal signals with the program: its own handlers run, and ours stands in for the default.
#include "agent/libc/signals.hpp"

#include "agent/system.hpp"

#include <array>

namespace mpirepro::agent {
namespace {

struct SharedSignal {
    SignalHandler in_place_of_default; // null for a signal that we leave alone
    struct sigaction of_program;
};
constinit std::array<SharedSignal, NSIG> shared_signals{};

[[gnu::tls_model("initial-exec")]] constinit thread_local CaughtSignal fault_being_handled{};

SharedSignal& shared_signal(int signal) {
    return shared_signals[signal > 0 && signal < NSIG ? static_cast<std::size_t>(signal) : 0];
}

int set_kernel_action(int signal, const struct sigaction* action, struct sigaction* old = nullptr) {
    return MPIREPRO_REAL(sigaction)(signal, action, old);
}

CaughtSignal caught_signal(const siginfo_t& info, const void* context) {
    return {info, processor::registers_of(*static_cast<const ucontext_t*>(context))};
}

void run_program_handler(int signal, siginfo_t* info, void* context);

void set_program_action(int signal, struct sigaction action) {
    shared_signal(signal).of_program = action;
    if (action.sa_handler == SIG_DFL) {
        action = {};
        action.sa_sigaction = shared_signal(signal).in_place_of_default;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    } else if (action.sa_handler != SIG_IGN) {
        action.sa_sigaction = run_program_handler;
        action.sa_flags = (action.sa_flags | SA_SIGINFO) & ~static_cast<int>(SA_RESETHAND);
    }
    set_kernel_action(signal, &action);
}

void run_program_handler(int signal, siginfo_t* info, void* context) {
    const struct sigaction action = shared_signal(signal).of_program;
    if ((action.sa_flags & static_cast<int>(SA_RESETHAND)) != 0)
        set_program_action(signal, {});
    if (info->si_code > 0)
        fault_being_handled = caught_signal(*info, context);
    if ((action.sa_flags & SA_SIGINFO) != 0)
        action.sa_sigaction(signal, info, context);
    else
        action.sa_handler(signal);
    // A signal that the handler has raised arrives once we return.
    if (sigset_t pending; sigpending(&pending) == 0 && sigismember(&pending, signal) == 0)
        fault_being_handled = {};
}

sighandler_t set_plain_handler(int signal, sighandler_t handler, unsigned flags,
                               sighandler_t (*real)(int, sighandler_t)) {
    if (shared_signal(signal).in_place_of_default == nullptr)
        return real(signal, handler);
    const sighandler_t old = shared_signal(signal).of_program.sa_handler;
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(flags);
    set_program_action(signal, action);
    return old;
}

} // namespace

void replace_default_action(int signal, SignalHandler handler) {
    shared_signal(signal).in_place_of_default = handler;
    set_program_action(signal, {});
}

void restore_default_action(int signal) {
    const struct sigaction default_action{};
    set_kernel_action(signal, &default_action);
}

CaughtSignal original_of(const siginfo_t& info, const void* context) {
    return info.si_code <= 0 && info.si_signo == fault_being_handled.info.si_signo
               ? fault_being_handled
               : caught_signal(info, context);
}

} // namespace mpirepro::agent

using namespace mpirepro::agent;

MPIREPRO_EXPORT int sigaction(int signal, const struct sigaction* action,
                              struct sigaction* old) noexcept {
    if (shared_signal(signal).in_place_of_default == nullptr)
        return set_kernel_action(signal, action, old);
    const struct sigaction before = shared_signal(signal).of_program;
    if (action != nullptr)
        set_program_action(signal, *action);
    if (old != nullptr)
        *old = before;
    return 0;
}

MPIREPRO_EXPORT sighandler_t signal(int number, sighandler_t handler) noexcept {
    return set_plain_handler(number, handler, SA_RESTART, MPIREPRO_REAL(signal));
}

// What `signal` stands for in strict ISO C.
MPIREPRO_EXPORT sighandler_t __sysv_signal(int number, sighandler_t handler) noexcept {
    return set_plain_handler(number, handler, SA_RESETHAND | SA_NODEFER,
                             MPIREPRO_REAL(__sysv_signal));
}
