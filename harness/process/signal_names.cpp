// The names of this system's signals and their codes.
#include "process/signal_names.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <fmt/core.h>

namespace mpirepro {

std::string signal_name(int signal) {
    const char* name = sigabbrev_np(signal);
    return name != nullptr ? fmt::format("SIG{}", name) : fmt::format("SIG{}", signal);
}

std::optional<std::string> signal_code_name(int signal, int code) {
    struct Code {
        int signal;
        int code;
        const char* name;
    };
#define MPIREPRO_CODE(signal, code)                                                                \
    Code {                                                                                         \
        signal, code, #code                                                                        \
    }
    static constexpr std::array codes{
        MPIREPRO_CODE(SIGSEGV, SEGV_MAPERR), MPIREPRO_CODE(SIGSEGV, SEGV_ACCERR),
        MPIREPRO_CODE(SIGSEGV, SI_KERNEL),   MPIREPRO_CODE(SIGBUS, BUS_ADRALN),
        MPIREPRO_CODE(SIGBUS, BUS_ADRERR),   MPIREPRO_CODE(SIGBUS, BUS_OBJERR),
        MPIREPRO_CODE(SIGBUS, SI_KERNEL),    MPIREPRO_CODE(SIGFPE, FPE_INTDIV),
        MPIREPRO_CODE(SIGFPE, FPE_INTOVF),   MPIREPRO_CODE(SIGFPE, FPE_FLTDIV),
        MPIREPRO_CODE(SIGFPE, FPE_FLTOVF),   MPIREPRO_CODE(SIGFPE, FPE_FLTUND),
        MPIREPRO_CODE(SIGFPE, FPE_FLTRES),   MPIREPRO_CODE(SIGFPE, FPE_FLTINV),
        MPIREPRO_CODE(SIGILL, ILL_ILLOPC),   MPIREPRO_CODE(SIGILL, ILL_ILLOPN),
        MPIREPRO_CODE(SIGILL, ILL_PRVOPC),   MPIREPRO_CODE(SIGTRAP, TRAP_BRKPT)};
#undef MPIREPRO_CODE
    for (const Code& known : codes)
        if (known.signal == signal && known.code == code)
            return known.name;
    return code > 0 ? std::optional(std::to_string(code)) : std::nullopt;
}

} // namespace mpirepro
