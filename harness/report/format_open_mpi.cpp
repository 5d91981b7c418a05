// The trace that Open MPI 1.2 and later print on a signal, each line marked with [host:pid].
#include "report/formats.hpp"
#include "report/scan.hpp"

#include <map>
#include <span>

namespace mpirepro {
namespace {

struct Wording {
    std::string_view opening;
    std::string_view name;
};

// By strsignal's words, because the numbers differ between systems.
constexpr std::array signal_wordings{
    Wording{"Segmentation", "SIGSEGV"}, Wording{"Bus error", "SIGBUS"}, Wording{"Abort", "SIGABRT"},
    Wording{"Floating", "SIGFPE"}, Wording{"Illegal instruction", "SIGILL"}};

// From opal/util/stacktrace.c. Versions differ in how they spell "existent".
constexpr std::array code_wordings{Wording{"Address not mapped", "SEGV_MAPERR"},
                                   Wording{"Invalid permissions", "SEGV_ACCERR"},
                                   Wording{"Invalid address alignment", "BUS_ADRALN"},
                                   Wording{"Non-exist", "BUS_ADRERR"},
                                   Wording{"Integer divide-by-zero", "FPE_INTDIV"},
                                   Wording{"Integer overflow", "FPE_INTOVF"},
                                   Wording{"Floating point divide-by-zero", "FPE_FLTDIV"},
                                   Wording{"Floating point overflow", "FPE_FLTOVF"},
                                   Wording{"Floating point underflow", "FPE_FLTUND"},
                                   Wording{"Invalid floating point operation", "FPE_FLTINV"},
                                   Wording{"Illegal opcode", "ILL_ILLOPC"},
                                   Wording{"Illegal operand", "ILL_ILLOPN"}};

std::optional<std::string> name_for(std::string_view text, std::span<const Wording> wordings) {
    for (const Wording& wording : wordings)
        if (text.starts_with(wording.opening))
            return std::string(wording.name);
    return std::nullopt;
}

void read_trace_line(std::string_view line, Signature& failure) {
    static const Pattern labelled(
        R"(^(Signal:|Signal code:|Failing at address:|\[ ?\d+\]) ?(?:0x)?)");
    const auto label = labelled.find(line);
    const std::string_view value = line.substr(label[0].size());
    if (label[1] == "Signal:")
        failure.signal = name_for(value, signal_wordings);
    else if (label[1] == "Signal code:")
        failure.code = name_for(value, code_wordings);
    else if (label[1] == "Failing at address:")
        failure.address = value.starts_with("(nil)") ? 0 : hexadecimal(value);
    else if (label)
        failure.stack.push_back(backtrace_symbols_frame(value));
}

} // namespace

std::vector<Finding> find_open_mpi_traces(std::string_view text) {
    static const Pattern process(R"(\[[\w.-]+: ?\d+\] )");
    std::vector<Finding> findings;
    std::map<std::string_view, std::size_t> unfinished; // ranks print at the same time
    for (const Section& line : sections(text, process)) {
        const std::string_view writer = line.heading[0];
        // People often leave out the banner when they paste.
        if (line.body.starts_with("*** Process received signal") ||
            (line.body.starts_with("Signal: ") && !unfinished.contains(writer))) {
            unfinished[writer] = findings.size();
            findings.push_back({line.position, {.kind = FailureKind::signal}});
        }
        if (line.body.starts_with("*** End of error message"))
            unfinished.erase(writer);
        else if (const auto trace = unfinished.find(writer); trace != unfinished.end())
            read_trace_line(line.body, findings[trace->second].failure);
    }
    return findings;
}

} // namespace mpirepro
