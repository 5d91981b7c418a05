// What gfortran's run-time library prints on a signal or an error.
#include "report/formats.hpp"

namespace mpirepro {

Findings find_gfortran_errors(std::string_view text) {
    // gdb has a comma after the signal's name.
    static const Pattern opening(
        R"(Program received signal (SIG\w+):|Fortran runtime error: |(ERROR STOP|Program aborted\.))");
    static const Pattern row(R"(#(\d+) 0x[[:xdigit:]]+)");
    static const Pattern call(R"(^ in (\S+)(?: at (\S+(?:/ \S+)*):(\d+))?)");
    static const Pattern message_end(R"(Error termination|At line \d|Backtrace|#0 |[-=`]{3})");
    constexpr std::size_t line_bytes_max = 160;
    Findings findings;
    for (const auto& [section, rows] : numbered_traces(text, opening, row)) {
        const auto& [position, heading, body] = section;
        Signature failure{.kind = FailureKind::signal, .signal = signal_called(heading[1])};
        if (heading[2].starts_with("Program")) {
            failure.signal = "SIGABRT";
        } else if (!failure.signal) {
            failure.kind = FailureKind::exit;
            failure.message = text_before(text.substr(position), message_end, line_bytes_max);
        }
        // Those two phrases are too plain to count without a backtrace.
        if (is_clean_up_signal(failure.signal) || (!heading[2].empty() && rows.empty()))
            continue;
        for (const Section& line : rows) {
            const auto match = call.find(line.body);
            failure.stack.push_back(printed_frame(match[1], {}, match[2], match[3]));
        }
        // The library raises the signal again, for the MPI's handler to dump.
        const FindingRole role = failure.signal ? FindingRole::notice : FindingRole::report;
        findings.push_back({position, std::move(failure), role});
    }
    return findings;
}

} // namespace mpirepro
