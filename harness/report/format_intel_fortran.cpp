// The errors and tracebacks of Intel Fortran's run-time library, forrtl.
#include "report/formats.hpp"

namespace mpirepro {
namespace {

Stack forrtl_frames(std::string_view text) {
    static const Pattern row(R"((\S+) [0-9A-F]{8}(?:[0-9A-F]{8})? (\S+) (\d+|Unknown) (\S+))");
    Stack stack;
    while (const auto match = row.find(text.substr(0, message_bytes_max))) {
        stack.push_back(printed_frame(match[2], match[1], match[4], match[3]));
        text = {match[0].data() + match[0].size(), text.data() + text.size()};
    }
    return stack;
}

} // namespace

Findings find_intel_fortran_errors(std::string_view text) {
    static const Pattern opening(R"(forrtl: (severe|error|warning|info) \(\d+\): )");
    static const Pattern named(R"(SIG[A-Z]+|access violation|illegal instruction|control-C)");
    static const Pattern message_end("Image PC|forrtl:");
    constexpr std::size_t line_bytes_max = 200;
    Findings findings;
    std::size_t without_table = 0; // ranks may print their first lines, and then their tables
    for (const auto& [position, heading, body] : sections(text, opening)) {
        const std::string_view message = text_before(body, message_end, line_bytes_max);
        const std::string_view name = named.find(message.substr(0, message.find("srun")))[0];
        Signature failure{.kind = FailureKind::signal,
                          .signal = name == "access violation" ? "SIGSEGV"
                                    : name == "control-C"      ? "SIGINT"
                                                               : signal_called(message)};
        if (!failure.signal)
            failure.signal = signal_called(name);
        if (heading[1] == "warning" || heading[1] == "info" || is_clean_up_signal(failure.signal)) {
            without_table = findings.size();
            continue;
        }
        if (!failure.signal) {
            failure.kind = FailureKind::exit;
            failure.message = message;
        }
        findings.push_back({position, std::move(failure)});
        // The rows up to a second heading are the first table.
        constexpr std::string_view table_heading = "Image PC Routine Line Source";
        Stack stack;
        for (std::size_t start = body.find(table_heading); stack.empty() && start != body.npos;) {
            const std::size_t end = body.find(table_heading, start + 1);
            stack = forrtl_frames(body.substr(start, end - start));
            start = end;
        }
        if (stack.empty())
            continue;
        if (findings[without_table].failure.signal == findings.back().failure.signal)
            findings[without_table].failure.stack = stack;
        findings.back().failure.stack = std::move(stack);
        without_table = findings.size();
    }
    return findings;
}

} // namespace mpirepro
