// Names the parts of a signature, and tells a program's frames from the machinery around them.
#include "report/signature.hpp"

#include "base/spellings.hpp"

#include <algorithm>
#include <re2/re2.h>

namespace mpirepro {
namespace {

constexpr std::size_t top_frames_max = 3;

// Whatever lies inside such a frame ran after the failure, signal handlers included.
bool announces_failure(const Frame& frame) {
    static const RE2 names(
        "(__GI_)?_*(abort|raise|gsignal|pthread_kill(_implementation|_internal)?|"
        "assert_(fail|fail_base|perror_fail|rtn)|libc_message|malloc_printerr|"
        "restore_rt|sigtramp|kernel_(rt_sigreturn|sigreturn|sigtramp_rt64))|"
        "<signal handler called>|std::(terminate|__glibcxx_assert_fail)|__cxa_(re)?throw|"
        "(__GI_)?_*(sigaction|killpg|libc_fatal|fortify_fail|(stack_)?chk_fail|malloc_assert)|"
        "MPIR_Assert_fail(_fmt)?|error_sighandler|PetscSignalHandlerDefault|"
        "ucs_(handle_error|error_signal_handler|fatal_error_\\w+)|"
        "Foam::(sig\\w+::sig\\w*Handler|(IO)?error::(abort|exit|exiting|simpleExit))|"
        "for_+(signal_handler|issue_diagnostic|emit_diagnostic)|"
        "_gfortrani?_(backtrace_handler|runtime_error(_at)?|os_error(_at)?)|"
        "__[a-z]*san_report_\\w+|__(asan|ubsan|msan|sanitizer)::.*");
    return RE2::FullMatch(frame.function, names);
}

bool is_instrument(const Frame& frame) {
    static const RE2 names("mpirepro::agent::|__tsan_|std::(__1::)?(__(cxx_)?)?atomic|__atomic_|"
                           "__(sanitizer|asan|lsan|ubsan|interceptor)[_:]|"
                           "_*backtrace$|opal_backtrace_|show_stackframe$|"
                           "MPL_backtrace_show$|print_backtrace$|ucs_debug_\\w*backtrace|"
                           "Foam::error::(safeP|p)rintStack|_gfortrani?_(show_)?backtrace|"
                           "___interceptor_");
    static const RE2 modules(R"(^lib(mpirepro_agent|asan|lsan|ubsan)\.so)");
    re2::StringPiece function(frame.function);
    return RE2::PartialMatch(frame.module, modules) || RE2::Consume(&function, names);
}

bool is_system_code(const Frame& frame) {
    static const RE2 modules(
        R"(^(lib(c|pthread|dl|rt|atomic|gcc_s|stdc\+\+|c\+\+)[.-]|ld-|\[vdso))");
    return frame.function.empty() || frame.function.starts_with("std::") ||
           RE2::PartialMatch(frame.module, modules);
}

} // namespace

std::string_view name_of(FailureKind kind) {
    return spellings::failure_kinds.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(HangCause cause) {
    return spellings::hang_causes.at(static_cast<std::size_t>(cause));
}

// The agent also calls back into the program, as when it starts a thread. So what an instrument
// called is dropped only as far as it is system code.
Stack without_machinery(const Stack& stack) {
    Stack kept;
    bool called_by_instrument = false;
    for (auto frame = stack.rbegin(); frame != stack.rend() && !announces_failure(*frame);
         ++frame) {
        called_by_instrument =
            is_instrument(*frame) || (called_by_instrument && is_system_code(*frame));
        if (!called_by_instrument)
            kept.push_back(*frame);
    }
    std::ranges::reverse(kept);
    return kept;
}

std::vector<std::string> top_frames(const Signature& signature) {
    std::vector<std::string> names;
    for (const Frame& frame : without_machinery(signature.stack))
        if (!frame.function.empty() && names.size() < top_frames_max)
            names.push_back(frame.function);
    return names;
}

} // namespace mpirepro
