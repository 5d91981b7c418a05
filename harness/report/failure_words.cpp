// How tools word signals, their codes and the ends of jobs.
#include "report/formats.hpp"

#include <algorithm>
#include <span>

namespace mpirepro {
namespace {

struct Wording {
    std::string_view opening; // in lower case
    std::string_view name;
};

// The words of strsignal, the shells, PETSc, CTest and Intel Fortran.
constexpr auto signal_wordings = std::to_array<Wording>({{"seg", "SIGSEGV"},
                                                         {"bus", "SIGBUS"},
                                                         {"abort", "SIGABRT"},
                                                         {"abrt", "SIGABRT"},
                                                         {"iot", "SIGABRT"},
                                                         {"subprocess aborted", "SIGABRT"},
                                                         {"child aborted", "SIGABRT"},
                                                         {"floating", "SIGFPE"},
                                                         {"arithmetic exception", "SIGFPE"},
                                                         {"integer divide", "SIGFPE"},
                                                         {"numerical", "SIGFPE"},
                                                         {"fpe", "SIGFPE"},
                                                         {"ill", "SIGILL"},
                                                         {"trace/", "SIGTRAP"},
                                                         {"bad system call", "SIGSYS"},
                                                         {"kill", "SIGKILL"},
                                                         {"term", "SIGTERM"},
                                                         {"interrupt", "SIGINT"},
                                                         {"hangup", "SIGHUP"},
                                                         {"hang up", "SIGHUP"},
                                                         {"quit", "SIGQUIT"},
                                                         {"broken pipe", "SIGPIPE"}});

constexpr auto signal_numbers = std::to_array<Wording>({{"1", "SIGHUP"},
                                                        {"2", "SIGINT"},
                                                        {"3", "SIGQUIT"},
                                                        {"4", "SIGILL"},
                                                        {"5", "SIGTRAP"},
                                                        {"6", "SIGABRT"},
                                                        {"8", "SIGFPE"},
                                                        {"9", "SIGKILL"},
                                                        {"11", "SIGSEGV"},
                                                        {"13", "SIGPIPE"},
                                                        {"15", "SIGTERM"}});

// From Open MPI and UCX. Their versions differ in how they spell "existent".
constexpr auto code_wordings =
    std::to_array<Wording>({{"address not mapped", "SEGV_MAPERR"},
                            {"invalid permissions", "SEGV_ACCERR"},
                            {"invalid address alignment", "BUS_ADRALN"},
                            {"non exist", "BUS_ADRERR"},
                            {"nonexist", "BUS_ADRERR"},
                            {"integer divide by zero", "FPE_INTDIV"},
                            {"integer overflow", "FPE_INTOVF"},
                            {"floating point divide by zero", "FPE_FLTDIV"},
                            {"floating point overflow", "FPE_FLTOVF"},
                            {"floating point underflow", "FPE_FLTUND"},
                            {"floating point invalid operation", "FPE_FLTINV"},
                            {"invalid floating point operation", "FPE_FLTINV"},
                            {"illegal opcode", "ILL_ILLOPC"},
                            {"illegal operand", "ILL_ILLOPN"}});

std::optional<std::string> name_for(std::string_view text, std::span<const Wording> wordings) {
    const auto folded = [](char letter) {
        return letter == '-' ? ' ' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    for (const Wording& wording : wordings)
        if (std::ranges::equal(text.substr(0, wording.opening.size()), wording.opening, {}, folded))
            return std::string(wording.name);
    return std::nullopt;
}

} // namespace

std::optional<std::string> signal_called(std::string_view words) {
    static const Pattern name(R"(SIG[A-Z]+\d?)");
    if (words.starts_with("SIG"))
        if (const std::size_t length = name.prefix_length(words))
            return std::string(words.substr(0, length));
    return name_for(words, signal_wordings);
}

std::optional<std::string> signal_numbered(std::string_view number) {
    const auto known = std::ranges::find(signal_numbers, number, &Wording::opening);
    return known != signal_numbers.end() ? std::optional(std::string(known->name)) : std::nullopt;
}

std::optional<std::string> signal_code_called(std::string_view words) {
    return name_for(words, code_wordings);
}

bool is_clean_up_signal(const std::optional<std::string>& signal) {
    constexpr std::array names{"SIGTERM", "SIGKILL", "SIGINT", "SIGHUP",
                               "SIGQUIT", "SIGPIPE", "SIGCONT"};
    return signal && std::ranges::count(names, *signal) > 0;
}

FailureKind failure_kind_called(std::string_view name) {
    using enum FailureKind;
    for (const FailureKind kind : {signal, assertion, hang, mpi_error, sanitizer, exit, check})
        if (name == name_of(kind))
            return kind;
    return none;
}

std::optional<HangCause> hang_cause_called(std::string_view name) {
    for (const HangCause cause : {HangCause::deadlock, HangCause::livelock, HangCause::timeout})
        if (name == name_of(cause))
            return cause;
    return std::nullopt;
}

bool is_loss_of_peer(std::string_view error) {
    static const Pattern words("(?i)PROC_(FAILED|ABORTED)|process fail(ed|ure)|connection reset|"
                               "communication error with rank|socket (failed|closed)");
    return words.occurs_in(error);
}

ReportFinding mpi_abort_finding(std::size_t position, std::string_view rank,
                                std::string_view code) {
    return {
        position,
        {.kind = FailureKind::exit,
         .rank = decimal(rank),
         .exit_status = decimal(code),
         .message = code.empty() ? "MPI_Abort" : "MPI_Abort with error code " + std::string(code)},
        FindingRole::abort};
}

} // namespace mpirepro
