// PETSc's error and signal handlers, each line marked with [rank]PETSC ERROR:.
#include "report/formats.hpp"
#include "report/voice.hpp"

namespace mpirepro {
namespace {

// "name() at file:line" since version 3.15, and "name[()] line N [in] file" before.
Stack petsc_frames(std::string_view text) {
    static const Pattern row(
        R"(([\w:~]+)(?:\(\) at (\S+(?:/ \S+)*):(\d+)|(?:\(\))? line (\d+) (?:in )?(\S+)))");
    Stack stack;
    for (const auto& [position, match, rest] : sections(text, row)) {
        // "User provided function() line 0 in unknown file" stands for the signal's handler.
        if (match[1] == "function")
            continue;
        stack.push_back(match[2].empty() ? printed_frame(match[1], {}, match[5], match[4])
                                         : printed_frame(match[1], {}, match[2], match[3]));
    }
    return stack;
}

} // namespace

Findings find_petsc_errors(std::string_view text) {
    static const Pattern tag(R"(\[(\d+)\] ?PETSC ERROR: ?)");
    static const Pattern opening(R"(Caught signal number (\d+) |Error Message -+ ?|^#1 )");
    static const Pattern message_end(
        R"(See (?:http|docs/)|Petsc \w+ (?:Version|GIT)|WARNING!|#1 |---)");
    constexpr std::size_t lines_bytes_max = 300;
    Findings findings;
    for (const auto& [rank, voice] : voices_by_tag(text, tag))
        for (const auto& [position, heading, body] : sections(voice.text(), opening)) {
            Signature failure{.kind = FailureKind::signal, .rank = decimal(rank)};
            if (!heading[1].empty()) {
                failure.signal = signal_called(body);
                if (!failure.signal)
                    failure.signal = signal_numbered(heading[1]);
            } else if (body.starts_with("Signal received") || body.starts_with("User provided")) {
                continue;
            } else {
                failure.kind =
                    body.starts_with("General MPI error") || body.starts_with("MPI error")
                        ? FailureKind::mpi_error
                        : FailureKind::exit;
                failure.message = heading[0] == "#1 "
                                      ? "PETSc error"
                                      : text_before(body, message_end, lines_bytes_max);
            }
            if (is_clean_up_signal(failure.signal))
                continue;
            failure.stack = petsc_frames(body.substr(0, body.find("Option Table")));
            findings.push_back({voice.origin_of(position).position, std::move(failure)});
        }
    return findings;
}

} // namespace mpirepro
