// Backtraces from gdb, of one thread or several.
#include "report/formats.hpp"
#include "report/scan.hpp"

#include <algorithm>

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
    text = text.substr(0, text.find("(gdb)"));
    const auto name = call.find(text);
    if (!name)
        return std::nullopt;
    const auto where = place.find(text);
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

// gdb prints the innermost frame on loading a core, and people ask for a backtrace twice.
bool is_start_of(const Stack& part, const Stack& whole) {
    return part.size() <= whole.size() && std::equal(part.begin(), part.end(), whole.begin());
}

} // namespace

std::vector<Finding> find_gdb_backtraces(std::string_view text) {
    static const Pattern new_stop(
        R"((received|terminated with) signal SIG|Attaching to |GNU gdb|\$ gdb )");
    static const Pattern signalled_thread(R"(Thread (\d+) "[^"]*" received signal)");
    static const Pattern thread_heading(R"(Thread (\d+) \((?:Thread|LWP|process) [^#]*: $)");
    std::vector<Finding> findings;
    std::string_view failing_thread;
    std::size_t read_up_to = 0;
    for (auto& [position, stack] : gdb_backtraces(text)) {
        const std::string_view before = text.substr(read_up_to, position - read_up_to);
        read_up_to = position;
        if (findings.empty() || new_stop.find(before)) {
            findings.push_back({position, why_debugger_stopped(before)});
            const auto signalled = signalled_thread.find(before);
            failing_thread = signalled ? signalled[1] : "1";
        }
        // Where threads have no heading, the first one shown is taken to be the failing one.
        Signature& failure = findings.back().failure;
        const std::string_view thread = thread_heading.find(before)[1];
        if (is_start_of(failure.stack, stack) &&
            (thread.empty() || failure.stack.empty() || thread == failing_thread)) {
            failure.stack = std::move(stack);
            continue;
        }
        if (thread == failing_thread)
            std::swap(failure.stack, stack);
        failure.other_threads.push_back(std::move(stack));
    }
    return findings;
}

} // namespace mpirepro
