// Backtraces from gdb, of one thread or several.
#include "report/formats.hpp"

namespace mpirepro {
namespace {

struct GdbBacktrace {
    std::size_t position;
    Stack stack;
};

std::optional<Frame> gdb_frame(std::string_view text) {
    // A name may hold parentheses too, but only the arguments begin with `name=`.
    static const Pattern call(R"(^(?:0x[[:xdigit:]]+ in )?(.+?) \( ?(?:\)(?: |$)|[\w@]+=|\.\.\.))");
    static const Pattern place(R"(\) (?:at ((?:\w:)?[^:()]+):(\d+)|from ((?:\S*/ )*\S+)))");
    constexpr std::string_view trampoline = "<signal handler called>";
    if (text.starts_with(trampoline))
        return Frame{.function = std::string(trampoline)};
    // Sanitizers, gfortran and OpenFOAM number their frames too, but print no arguments.
    static const Pattern place_in_name(R"(:\d+\b| (?:at|in) |^0x)");
    text = text.substr(0, text.find("(gdb)"));
    const auto name = call.find(text.substr(0, frame_bytes_max));
    if (!name || place_in_name.occurs_in(name[1]))
        return std::nullopt;
    const auto where = place.find(text.substr(0, 4 * frame_bytes_max));
    return printed_frame(name[1], where[3], where[1], where[2]);
}

// The commands `frame` and `up` print single frames too: a backtrace counts upwards from 0.
std::vector<GdbBacktrace> gdb_backtraces(std::string_view text) {
    static const Pattern numbered(R"(\B#(\d+) )");
    std::vector<GdbBacktrace> backtraces;
    int previous = 0;
    for (const Section& line : sections(text, numbered)) {
        const int number = decimal_or_zero(line.heading[1]);
        if (number != 0 && (backtraces.empty() || number <= previous))
            continue;
        std::optional<Frame> frame = gdb_frame(line.body);
        if (!frame)
            continue;
        if (number == 0)
            backtraces.push_back({line.position, {}});
        backtraces.back().stack.push_back(std::move(*frame));
        previous = number;
    }
    return backtraces;
}

// The number by which gdb calls the thread that stopped, or else its LWP.
std::string_view stopped_thread(std::string_view before) {
    static const Pattern named(R"(Thread (\d+)(?: "[^"]*")? received signal|)"
                               R"(Current thread is (\d+)|Switching to Thread \w+ \((LWP \d+)\))");
    const auto match = named.find(before);
    for (const std::string_view group : {match[1], match[2], match[3]})
        if (!group.empty())
            return group;
    return "1";
}

} // namespace

Findings find_gdb_backtraces(std::string_view text) {
    static const Pattern new_stop(
        R"((received|terminated with) signal (SIG|\d)|Attaching to |GNU gdb|\$ gdb |Breakpoint \d+, )");
    static const Pattern thread_heading(
        R"(Thread (\d+) \((?:Thread \w+ \()?(LWP \d+|Thread|process)[^#]*: ?$)");
    Findings findings;
    std::string_view failing_thread;
    std::size_t read_up_to = 0;
    for (auto& [position, stack] : gdb_backtraces(text)) {
        const std::string_view before = text.substr(read_up_to, position - read_up_to);
        read_up_to = position;
        if (findings.empty() || new_stop.occurs_in(before)) {
            findings.push_back({position, why_debugger_stopped(before)});
            failing_thread = stopped_thread(before);
        }
        // Where threads have no heading, the first one shown is taken to be the failing one.
        Signature& failure = findings.back().failure;
        const auto heading = thread_heading.find(last_bytes(before, frame_bytes_max));
        const bool is_failing = heading[1] == failing_thread || heading[2] == failing_thread;
        if (is_start_of(failure.stack, stack) &&
            (!heading || failure.stack.empty() || is_failing)) {
            failure.stack = std::move(stack);
            continue;
        }
        if (is_failing)
            std::swap(failure.stack, stack);
        failure.other_threads.push_back(std::move(stack));
    }
    for (ReportFinding& finding : findings)
        judge_by_stacks(finding.failure);
    return findings;
}

} // namespace mpirepro
