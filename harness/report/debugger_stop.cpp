// Tells a crash from a hang by what the debugger, or else the reporter, says before a stack.
#include "report/formats.hpp"
#include "report/scan.hpp"

namespace mpirepro {

Signature why_debugger_stopped(std::string_view text_before) {
    static const Pattern stated_signal(R"((?:received|terminated with) signal (SIG[A-Z]+))");
    static const Pattern access_violation(
        R"(Access violation(?: \w+ location 0x([[:xdigit:]]+))?)");
    static const Pattern fault_signal(R"(\bSIG(?:SEGV|BUS|ABRT|FPE|ILL|SYS)\b)");
    static const Pattern interruption("^SIG(INT|TRAP|STOP|TSTP)$");
    static const Pattern segfault(R"((?i)\bseg(mentation)?[ -]?fault)");
    static const Pattern crash(R"((?i)\b(crash|core dump|unhandled exception))");
    static const Pattern hang(R"((?i)\b(hang(s|ing)?|hung|deadlock\w*|stuck|spins|locks up)\b)");

    Signature stopped_by_hand{.kind = FailureKind::hang};
    Signature crashed{.kind = FailureKind::signal};
    if (const auto stated = sections(text_before, stated_signal); !stated.empty()) {
        crashed.signal = stated.back().heading[1];
        return interruption.find(*crashed.signal) ? stopped_by_hand : crashed;
    }
    if (const auto violation = access_violation.find(text_before)) {
        crashed.signal = "SIGSEGV";
        crashed.address = hexadecimal(violation[1]);
    } else if (const auto named = sections(text_before, fault_signal); !named.empty()) {
        crashed.signal = named.back().heading[0];
    } else if (segfault.find(text_before)) {
        crashed.signal = "SIGSEGV";
    } else if (hang.find(text_before) || !crash.find(text_before)) {
        return stopped_by_hand;
    }
    return crashed;
}

} // namespace mpirepro
