// The crash logs of macOS, from 10.4 on.
#include "report/formats.hpp"

namespace mpirepro {

Stack macos_frames(std::string_view text) {
    // A module's name may be several words, but none of them is a number.
    static const Pattern row(R"(\b\d+ ((?:\d*[^ \d]\S* ){0,3}\d*[^ \d]\S*) 0x[[:xdigit:]]+ )");
    static const Pattern symbol(R"(^(.*?) \+ \d+(?: \(([^():]+):(\d+)\))?)");
    Stack stack;
    for (const Section& section : sections(text, row)) {
        const auto match = symbol.find(section.body.substr(0, frame_bytes_max));
        const std::string_view module = section.heading[1];
        const bool is_unmapped = module.starts_with("<<") || module == "???";
        stack.push_back(printed_frame(match[1], is_unmapped ? "" : module, match[2], match[3]));
    }
    return stack;
}

Findings find_macos_crash_logs(std::string_view text) {
    static const Pattern exception(R"(Exception(?: Type)?: EXC_\w+(?: \((SIG\w+))?)");
    static const Pattern address(R"(KERN_\w+(?: \(\w+\))? at 0x([[:xdigit:]]+))");
    static const Pattern thread(R"(Thread \d+( Crashed)?:)");
    static const Pattern after_threads(R"(Thread \d+ crashed with|Binary Images|\(lldb\))");
    Findings findings;
    for (const auto& [position, heading, log] : sections(text, exception)) {
        // Old logs name no signal, and the exception alone does not tell SIGSEGV from SIGBUS.
        Signature failure{.kind = FailureKind::signal,
                          .address = hexadecimal(address.find(log)[1])};
        if (!heading[1].empty())
            failure.signal = heading[1];
        const std::string_view end = after_threads.find(log)[0];
        const std::string_view threads = end.empty() ? log : log.substr(0, log.find(end));
        for (const Section& section : sections(threads, thread))
            (section.heading[1].empty() ? failure.other_threads.emplace_back() : failure.stack) =
                macos_frames(section.body);
        findings.push_back({position, std::move(failure)});
    }
    return findings;
}

} // namespace mpirepro
