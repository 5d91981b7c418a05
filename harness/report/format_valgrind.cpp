// Valgrind's errors, each line marked with ==pid==.
#include "report/formats.hpp"
#include "report/voice.hpp"

namespace mpirepro {
namespace {

// The rows of the first stack: one "at", then "by".
Stack valgrind_frames(std::string_view text) {
    static const Pattern row(R"(\b(at|by) 0x[0-9A-F]+: )");
    static const Pattern call(R"(^(.*?) \((?:(?:with)?in ([^()]+)|([^ ():]+):(\d+))\))");
    Stack stack;
    for (const Section& line : sections(text, row)) {
        if (line.heading[1] == "at" && !stack.empty())
            break;
        const auto match = call.find(line.body.substr(0, frame_bytes_max));
        stack.push_back(printed_frame(match[1], match[2], match[3], match[4]));
    }
    return stack;
}

} // namespace

Findings find_valgrind_errors(std::string_view text) {
    static const Pattern tag(R"(== ?(\d+)== ?)");
    static const Pattern opening(
        R"((Invalid (?:read|write) of size \d+|Invalid free|Mismatched free|Jump to the invalid address|)"
        R"(Conditional jump or move depends on uninitialised value|Use of uninitialised value|)"
        R"(Source and destination overlap|Possible data race|Conflicting (?:load|store))|)"
        R"(Process terminating with default action of signal \d+ \((SIG\w+)\)|)"
        R"((Syscall param|definitely lost in loss record))");
    static const Pattern address(R"((?:[Aa]ddress|size \d+ at) 0x([[:xdigit:]]+))");
    Findings findings;
    for (const auto& [process, voice] : voices_by_tag(text, tag))
        for (const auto& [position, heading, body] : sections(voice.text(), opening)) {
            Signature failure{.kind = FailureKind::signal, .signal = signal_called(heading[2])};
            if (is_clean_up_signal(failure.signal))
                continue;
            if (!failure.signal) {
                failure.kind = FailureKind::sanitizer;
                failure.message = "Valgrind: " + std::string(heading[0]);
            }
            failure.address = hexadecimal(address.find(body)[1]);
            failure.stack = valgrind_frames(body);
            // Healthy MPI libraries leak, and send padding that was never written.
            findings.push_back({voice.origin_of(position).position, std::move(failure),
                                heading[3].empty() ? FindingRole::report : FindingRole::aftermath});
        }
    return findings;
}

} // namespace mpirepro
