// UCX's signal handler and backtraces, which Open MPI and MPICH both bring along.
#include "report/formats.hpp"

#include <algorithm>

namespace mpirepro {
namespace {

// "0x4be2a name() file:line" where UCX could read debug information.
Frame ucx_frame(const Section& row) {
    static const Pattern with_source(R"(^[[:xdigit:]]+ (.*?)\(\) (\S+(?:/ \S+)*):(\d+))");
    if (row.heading[2] != "0x")
        return backtrace_symbols_frame(std::string(row.heading[2]).append(row.body));
    const auto match = with_source.find(row.body);
    return printed_frame(match[1], {}, match[2], match[3]);
}

} // namespace

Findings find_ucx_traces(std::string_view text) {
    static const Pattern caught(
        R"((?:\[([^\[\] :]+:\d+) ?:\d+(?::\d+)?\] )?Caught signal \d+ \(([A-Z][\w /-]+)(?:: |\)))");
    static const Pattern address(R"(^[\w -]+ at address (?:0x([[:xdigit:]]+)|\(nil\)))");
    static const Pattern opening(R"(= backtrace (?:\(tid: ?\d+\) )?=)");
    static const Pattern row(R"( (\d+) (0x|\.*/|[\w.+-]+ ?[(\[]|\[))");
    Findings findings;
    for (const auto& [position, heading, body] : sections(text, caught)) {
        Signature failure{.kind = FailureKind::signal,
                          .signal = signal_called(heading[2]),
                          .code = signal_code_called(body)};
        if (const auto match = address.find(body.substr(0, message_bytes_max)))
            failure.address = hexadecimal(match[1]).value_or(0);
        if (failure.signal)
            findings.push_back(
                {position, std::move(failure), FindingRole::notice, std::string(heading[1])});
    }
    // A backtrace says nothing of its signal, so it cannot be told from a bystander's later.
    if (!findings.empty() && std::ranges::all_of(findings, [](const ReportFinding& notice) {
            return is_clean_up_signal(notice.failure.signal);
        }))
        return {};
    for (const auto& [heading, rows] : numbered_traces(text, opening, row)) {
        Signature failure{.kind = FailureKind::signal};
        for (const Section& line : rows)
            failure.stack.push_back(ucx_frame(line));
        findings.push_back({heading.position, std::move(failure)});
    }
    return findings;
}

} // namespace mpirepro
