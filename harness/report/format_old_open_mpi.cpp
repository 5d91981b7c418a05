// What Open MPI 1.1 and earlier print on a signal: a notice, with frames only on some systems.
#include "report/formats.hpp"

namespace mpirepro {

Findings find_old_open_mpi_traces(std::string_view text) {
    static const Pattern notice(R"(Signal: ?(\d+) info\.si_errno: ?\d+ ?\([^()]*\) )"
                                R"(si_code: ?-?\d+ ?\((?:((SEGV|BUS|FPE|ILL)_\w+)\))?)");
    static const Pattern address(R"(Failing at addr: ?(?:0x([[:xdigit:]]+)|\(nil\)))");
    static const Pattern frame(R"(\[\d+\] func: ?)");
    Findings findings;
    for (const auto& [position, heading, rest] : sections(text, notice)) {
        const std::string_view body = rest.substr(0, rest.find("End of error message"));
        Signature failure{.kind = FailureKind::signal};
        // The code names the signal. Of the numbers, only some mean the same on every system.
        if (!heading[2].empty()) {
            failure.code = heading[2];
            failure.signal = std::string("SIG").append(heading[3]);
        } else {
            failure.signal = signal_numbered(heading[1]);
        }
        if (const auto match = address.find(body))
            failure.address = hexadecimal(match[1]).value_or(0);
        for (const Section& line : sections(body, frame))
            failure.stack.push_back(backtrace_symbols_frame(line.body));
        const FindingRole role = failure.stack.empty() ? FindingRole::notice : FindingRole::report;
        findings.push_back({position, std::move(failure), role});
    }
    return findings;
}

} // namespace mpirepro
