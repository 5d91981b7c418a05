// Brings libgomp's inline futex calls to the scheduler, through system call dispatch.
//
// Each such call then costs a signal, and libgomp makes one in every parallel region, even for a
// team of one. So a lone thread is left alone: it has nobody to wake, and if it ever waits, the
// server interrupts it, and its call starts again under dispatch.
#include "agent/libgomp.hpp"

#include "agent/libc/call.hpp"
#include "agent/modules.hpp"

#include <csignal>
#include <cstring>
#include <sys/prctl.h>

namespace mpirepro::agent {
namespace {

bool uses_libgomp = false;

void on_libgomp_call(int /*signal*/, siginfo_t* info, void* context) {
    if (info->si_code != user_dispatch_code) {
        if (Thread* self = controlled())
            intercept_libgomp(*self);
        return;
    }
    auto& saved = *static_cast<ucontext_t*>(context);
    const Caller caller{"an OpenMP wait", info->si_call_addr};
    processor::set_system_call_result(saved,
                                      run_system_call(caller, processor::system_call_of(saved)));
}

} // namespace

void prepare_for_libgomp() {
    uses_libgomp = processor::libgomp_bypasses_libc && find_module("libgomp") != nullptr;
    struct sigaction action{};
    action.sa_sigaction = on_libgomp_call;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    if (uses_libgomp)
        sigaction(SIGSYS, &action, nullptr);
}

void intercept_libgomp(Thread& self) {
    if (!uses_libgomp || std::exchange(self.libgomp_is_intercepted, true))
        return;
    const CodeRange libc = code_around(reinterpret_cast<const void*>(MPIREPRO_REAL(syscall)));
    if (prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, libc.begin, libc.end - libc.begin,
              nullptr) != 0) {
        end_run_unknown(
            "libgomp's threads can only be controlled through system call dispatch, "
            "which this system refuses (%s). Set OMP_NUM_THREADS=1, or use LLVM's libomp",
            std::strerror(errno));
        stand_still_for_good(self);
    }
}

void call_back_from_libgomp(const Thread& thread) {
    if (uses_libgomp && !thread.libgomp_is_intercepted && !thread.parked)
        kernel_call(SYS_tgkill, block->processes[static_cast<std::size_t>(thread.id.rank())],
                    thread.kernel_id, SIGSYS);
}

} // namespace mpirepro::agent
