// Catches a rank's fatal signals, and keeps the rank as it was for the harness to read.
#include "agent/crashes.hpp"

#include "agent/failures.hpp"
#include "agent/libc/signals.hpp"
#include "agent/modules.hpp"
#include "agent/proc_file.hpp"
#include "agent/sanitizers.hpp"
#include "agent/scheduler.hpp"
#include "agent/system.hpp"

#include <sys/mman.h>

extern "C" void __assert_fail(const char*, const char*, unsigned, const char*) noexcept;

namespace mpirepro::agent {
namespace {

constexpr std::size_t signal_stack_bytes = std::size_t{128} << 10U;

struct FailedAssertion {
    const char* text = nullptr;
    const void* site = nullptr;
};
FailedAssertion failed_assertion;

Failure failure_from(const Thread& self, const siginfo_t& info, std::uint64_t program_counter) {
    const bool from_memory =
        (info.si_signo == SIGSEGV || info.si_signo == SIGBUS) && info.si_code > 0;
    Failure failure{.kind = FailureKind::signal,
                    .thread = self.id,
                    .signal = info.si_signo,
                    .code = info.si_code,
                    .has_address = from_memory,
                    .jumped_wild = view_of(self).jumped_wild,
                    .address = from_memory ? reinterpret_cast<std::uintptr_t>(info.si_addr) : 0,
                    .site = site_of(reinterpret_cast<const void*>(program_counter))};
    if (info.si_signo == SIGABRT && failed_assertion.text != nullptr) {
        failure.kind = FailureKind::assertion;
        failure.message.assign(failed_assertion.text);
        failure.site = site_of(failed_assertion.site);
    }
    return failure;
}

// A fault happens again when the handler returns. Any other signal has to be sent again.
void fail_without_us(const siginfo_t& info) {
    restore_default_action(info.si_signo);
    if (info.si_code <= 0 || info.si_signo == SIGTRAP)
        std::raise(info.si_signo);
}

void locate_thread(const Thread& self, const processor::Registers& registers) {
    view_of(self).registers = registers;
    view_of(self).has_registers = true;
}

// Returns only if a debugger asks for this thread.
void freeze_rank(Thread& self, const Failure& failure) {
    if (block->outcome.ending == Ending::running) {
        record_failure(failure);
        for (Thread& thread : job->slots())
            if (thread.state != ThreadState::vacant && thread.id.rank() == self.id.rank())
                thread.state = ThreadState::frozen;
        pass_baton(self);
    }
    stand_still(self);
}

void on_sanitizer_death() {
    Thread* self = controlled();
    if (self == nullptr)
        return;
    ucontext_t context;
    getcontext(&context);
    locate_thread(*self, processor::registers_of(context));
    freeze_rank(*self, sanitizer_failure(*self));
    fail_without_us({.si_signo = SIGTRAP});
}

void on_fatal_signal(int signal, siginfo_t* info, void* context) {
    processor::trap_misaligned_accesses(false);
    Thread* self = controlled();
    if (self == nullptr) {
        // It has stopped by itself since the server looked.
        if (signal == stop_signal && this_thread != nullptr &&
            block->outcome.ending != Ending::running)
            return;
        fail_without_us(*info);
        return;
    }
    ThreadView& view = view_of(*self);
    const auto [fault, registers] = original_of(*info, context);
    locate_thread(*self, registers);
    view.wild_address = view.registers.program_counter;
    view.jumped_wild = signal == SIGSEGV && fault.si_code > 0 && fault.si_code != SI_KERNEL &&
                       view.wild_address == reinterpret_cast<std::uintptr_t>(fault.si_addr);
    if (view.jumped_wild)
        processor::undo_call(view.registers);
    freeze_rank(*self, failure_from(*self, fault, view.registers.program_counter));
    fail_without_us(*info);
}

} // namespace

void install_crash_handlers() {
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, stop_signal})
        replace_default_action(signal, on_fatal_signal);
    call_when_sanitizer_fails(on_sanitizer_death);
}

void add_signal_stack() {
    const stack_t stack{.ss_sp = mmap(nullptr, signal_stack_bytes, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0),
                        .ss_flags = 0,
                        .ss_size = signal_stack_bytes};
    if (stack.ss_sp != MAP_FAILED)
        sigaltstack(&stack, nullptr);
}

void remove_signal_stack() {
    const stack_t none{.ss_flags = SS_DISABLE};
    stack_t old{};
    if (sigaltstack(&none, &old) == 0 && old.ss_size == signal_stack_bytes)
        munmap(old.ss_sp, old.ss_size);
}

void await_debugger() {
    const timespec pause{0, 5'000'000};
    while (ProcFile("/proc/self/status").number_after("TracerPid:") == 0)
        kernel_call(SYS_nanosleep, reinterpret_cast<long>(&pause));
}

} // namespace mpirepro::agent

MPIREPRO_EXPORT void __assert_fail(const char* text, const char* file, unsigned line,
                                   const char* function) noexcept {
    mpirepro::agent::failed_assertion = {text, __builtin_return_address(0)};
    MPIREPRO_REAL(__assert_fail)(text, file, line, function);
    __builtin_unreachable();
}
