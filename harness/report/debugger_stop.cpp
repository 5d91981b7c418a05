// Tells a crash from a hang by what the debugger, or else the reporter, says before a stack.
#include "report/formats.hpp"

#include <algorithm>

namespace mpirepro {
namespace {

bool calls_any(const Stack& stack, const Pattern& functions) {
    return std::ranges::any_of(
        stack, [&](const Frame& frame) { return functions.occurs_in(frame.function); });
}

// Makes the first thread that calls one of the functions the failing one.
bool prefer_thread_in(Signature& failure, const Pattern& functions) {
    if (calls_any(failure.stack, functions))
        return true;
    const auto thread = std::ranges::find_if(
        failure.other_threads, [&](const Stack& stack) { return calls_any(stack, functions); });
    if (thread != failure.other_threads.end())
        std::swap(failure.stack, *thread);
    return thread != failure.other_threads.end();
}

} // namespace

Signature why_debugger_stopped(std::string_view text_before) {
    static const Pattern stated(
        R"((?:received|terminated with) signal (?:\d+, )?([A-Z]\w+)|Breakpoint \d+, )");
    static const Pattern access_violation(
        R"(Access violation(?: \w+ location 0x([[:xdigit:]]+))?)");
    static const Pattern fault_signal(R"(\bSIG(?:SEGV|BUS|ABRT|FPE|ILL|SYS)\b)");
    static const Pattern interruption("^SIG(INT|TRAP|STOP|TSTP|QUIT)$");
    static const Pattern segfault(R"((?i)\bseg(mentation)?[ -]?fault)");
    static const Pattern crash(R"((?i)\b(crash|core dump|unhandled exception))");
    static const Pattern hang(R"((?i)\b(hang(s|ing)?|hung|deadlock\w*|stuck|spins|locks up)\b)");
    static const Pattern attached(R"(Attaching to |gdb [^#]*-p ?\d)");
    constexpr std::size_t context_bytes_max = 32768;

    text_before = last_bytes(text_before, context_bytes_max);
    Signature stopped_by_hand{.kind = FailureKind::hang};
    Signature crashed{.kind = FailureKind::signal};
    if (const auto stops = sections(text_before, stated); !stops.empty()) {
        const std::string_view signal = stops.back().heading[1];
        if (signal.empty())
            return {};
        crashed.signal = signal_called(signal);
        return interruption.occurs_in(crashed.signal.value_or("")) ? stopped_by_hand : crashed;
    }
    if (const auto violation = access_violation.find(text_before)) {
        crashed.signal = "SIGSEGV";
        crashed.address = hexadecimal(violation[1]);
        return crashed;
    }
    if (attached.occurs_in(text_before) && hang.occurs_in(text_before))
        return stopped_by_hand;
    if (const auto named = sections(text_before, fault_signal); !named.empty()) {
        crashed.signal = named.back().heading[0];
    } else if (segfault.occurs_in(text_before)) {
        crashed.signal = "SIGSEGV";
    } else if (hang.occurs_in(text_before) || !crash.occurs_in(text_before)) {
        return stopped_by_hand;
    }
    return crashed;
}

void judge_by_stacks(Signature& failure) {
    static const Pattern aborting("^(__GI_)?_*abort$");
    static const Pattern asserting("^(__GI_)?_*assert_(fail|rtn)$");
    static const Pattern mpi_call("^(P?MPI|p?mpi)_");
    if (!failure.signal && prefer_thread_in(failure, aborting)) {
        failure.kind = FailureKind::signal;
        failure.signal = "SIGABRT";
    }
    if (failure.signal == "SIGABRT" && calls_any(failure.stack, asserting))
        failure.kind = FailureKind::assertion;
    // The threads of a runtime wait in poll or on a condition, whatever has gone wrong.
    if (failure.kind == FailureKind::hang)
        prefer_thread_in(failure, mpi_call);
}

bool is_start_of(const Stack& part, const Stack& whole) {
    return part.size() <= whole.size() && std::equal(part.begin(), part.end(), whole.begin());
}

} // namespace mpirepro
