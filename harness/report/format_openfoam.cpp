// OpenFOAM's fatal errors, and the stack that it prints for them and for signals.
#include "report/formats.hpp"

#include <algorithm>

namespace mpirepro {
namespace {

Frame openfoam_frame(std::string_view text) {
    static const Pattern place(
        R"re((?:^| )(?:in "?([^ "]+(?:/ [^ "]+)*)|at (\S+(?:/ \S+)*):(\d+|\?)))re");
    // Where ranks print at once, another's words may follow without a gap.
    static const Pattern name_end(R"(\)(?:Foam::| const| ?\[|$)|^\? | (?:in|at) )");
    const auto where = place.find(text);
    const auto end = name_end.find(text);
    if (!end)
        return printed_frame(text.substr(0, text.find_first_of(" (")), {});
    return printed_frame(trimmed(up_to(text, end[0])), where[1], where[2], where[3]);
}

ReportFinding openfoam_fatal_error(const Section& section) {
    static const Pattern version(R"(\([\w.= -]+\) )");
    static const Pattern message_end(R"(From |file: |FOAM )");
    static const Pattern origin(
        R"(From (?:function )?(.*?) in file (\S+(?:/ \S+)*) at line (\d+))");
    constexpr std::size_t lines_bytes_max = 300;
    std::string_view body = section.body.substr(0, frame_bytes_max);
    body.remove_prefix(version.prefix_length(body));
    Signature failure{.kind = FailureKind::exit,
                      .message = std::string(text_before(body, message_end, lines_bytes_max))};
    if (const auto match = origin.find(body))
        failure.stack = {
            printed_frame(match[1].substr(0, match[1].find(" [with ")), {}, match[2], match[3])};
    return {section.position, std::move(failure)};
}

} // namespace

Findings find_openfoam_errors(std::string_view text) {
    static const Pattern fatal(R"(FOAM FATAL (?:IO )?ERROR ?: ?)");
    static const Pattern opening(R"(#0 Foam::error::printStack|\[stack trace\])");
    static const Pattern row(R"(#(\d+) )");
    static const Pattern handler(R"(^Foam::sig(\w+)::sig\w*Handler)");
    Findings errors;
    for (const Section& section : sections(text, fatal))
        errors.push_back(openfoam_fatal_error(section));
    Findings signals;
    for (const auto& [heading, rows] : numbered_traces(text, opening, row)) {
        Signature failure{.kind = FailureKind::signal};
        for (const Section& line : rows) {
            failure.stack.push_back(openfoam_frame(line.body));
            if (const auto match = handler.find(failure.stack.back().function))
                failure.signal = match[1] == "Int" ? "SIGINT" : signal_called(match[1]);
        }
        // Warnings print a stack too.
        const auto after =
            std::ranges::upper_bound(errors, heading.position, {}, &ReportFinding::position);
        if (failure.signal)
            signals.push_back({heading.position, std::move(failure), FindingRole::notice});
        else if (after != errors.begin() && !top_frames(failure).empty())
            after[-1].failure.stack = std::move(failure.stack);
    }
    std::ranges::move(signals, std::back_inserter(errors));
    return errors;
}

} // namespace mpirepro
