// Backtraces from lldb, of one thread or several.
#include "report/formats.hpp"

namespace mpirepro {
namespace {

Stack lldb_frames(std::string_view text) {
    static const Pattern row(R"(frame #(\d+): 0x[[:xdigit:]]+ ?)");
    static const Pattern call(
        R"(^([^ `]+)`(?:.*? \[inlined\] )??([^\[]*?)(?: \+ \d+)?(?: at (\S+?):(\d+)| \+ \d+))");
    static const Pattern bare_call(R"(^([^ `]+)`([^ (]+))");
    Stack stack;
    for (const Section& line : sections(text, row)) {
        if (decimal_or_zero(line.heading[1]) == 0)
            stack.clear();
        const std::string_view words = line.body.substr(0, frame_bytes_max);
        auto match = call.find(words);
        if (!match)
            match = bare_call.find(words);
        const bool is_unnamed = match[2].starts_with("___lldb_unnamed");
        stack.push_back(printed_frame(is_unnamed ? "" : match[2], match[1], match[3], match[4]));
    }
    return stack;
}

Signature lldb_stop(std::string_view reason) {
    static const Pattern address(R"(address(?:=|: )0x([[:xdigit:]]+))");
    constexpr std::string_view signal_opening = "signal ";
    Signature failure{.kind = FailureKind::signal, .address = hexadecimal(address.find(reason)[1])};
    if (reason.starts_with(signal_opening))
        failure.signal = signal_called(reason.substr(signal_opening.size()));
    else if (reason.starts_with("EXC_BAD_ACCESS")) // macOS sends SIGBUS for a protected page
        failure.signal = reason.find("code=2,") != reason.npos ? "SIGBUS" : "SIGSEGV";
    else if (reason.starts_with("EXC_BAD_INSTRUCTION"))
        failure.signal = "SIGILL";
    else if (reason.starts_with("EXC_ARITHMETIC"))
        failure.signal = "SIGFPE";
    else if (reason.starts_with("breakpoint") || reason.starts_with("step"))
        return {};
    if (failure.signal == "SIGSTOP" || failure.signal == "SIGINT")
        return {.kind = FailureKind::hang};
    return failure;
}

} // namespace

Findings find_lldb_backtraces(std::string_view text) {
    static const Pattern thread(R"(thread #\d+)");
    static const Pattern stop(R"(stop reason = ([^#]*))");
    std::vector<Section> threads = sections(text, thread);
    if (threads.empty())
        threads.push_back({text.find("frame #0"), {}, text});
    Findings findings;
    for (const auto& [position, heading, body] : threads) {
        Stack stack = lldb_frames(body);
        if (stack.empty())
            continue;
        const auto reason =
            stop.find(body.substr(0, std::min(body.find("frame #"), message_bytes_max)));
        Signature failure = reason ? lldb_stop(reason[1]) : Signature{};
        Signature* known = findings.empty() ? nullptr : &findings.back().failure;
        if (known != nullptr && is_start_of(known->stack, stack)) {
            known->stack = std::move(stack);
        } else if (known != nullptr && failure.kind != FailureKind::signal) {
            known->other_threads.push_back(std::move(stack));
        } else {
            if (!reason)
                failure = why_debugger_stopped(text.substr(0, position));
            // The threads that were listed before the one that took the signal are bystanders.
            if (known != nullptr && !known->signal) {
                failure.other_threads = std::move(known->other_threads);
                failure.other_threads.push_back(std::move(known->stack));
                findings.pop_back();
            }
            failure.stack = std::move(stack);
            findings.push_back({position, std::move(failure)});
        }
    }
    for (ReportFinding& finding : findings)
        judge_by_stacks(finding.failure);
    return findings;
}

} // namespace mpirepro
