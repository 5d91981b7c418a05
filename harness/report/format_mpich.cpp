// Error stacks, assertions and MPI_Abort in MPICH and its offspring: Intel MPI, MVAPICH, Cray
// MPICH.
#include "report/formats.hpp"

#include <algorithm>

namespace mpirepro {
namespace {

// "Abort(15) on node 3 (rank 3 in comm 0): ", or Cray's "MPICH ERROR [Rank 3] ...".
std::optional<int> mpich_rank_before(std::string_view text, std::size_t position) {
    static const Pattern rank(R"((?:on node (\d+)(?: \([^()]*\))?:|\[cli_(\d+)\]: aborting job:|)"
                              R"(Rank (\d+)\]? (?:\[[^\[\]]*\] )+-?) ?$)");
    constexpr std::size_t opening_bytes_max = 160;
    const auto match = rank.find(last_bytes(text.substr(0, position), opening_bytes_max));
    return decimal(std::max({match[1], match[2], match[3]}));
}

// The outermost function comes first. Ranks that fail alike may repeat each other's rows.
Stack mpich_error_stack(std::string_view text) {
    static const Pattern row(R"(\b([A-Za-z]\w+) ?\((\d+)\)\.* ?:)");
    constexpr std::size_t rows_max = 64;
    Stack stack;
    for (std::size_t count = 0; count < rows_max; ++count) {
        const auto match = row.find(text.substr(0, message_bytes_max));
        if (!match)
            break;
        const Frame frame{.function = std::string(match[1]), .line = decimal_or_zero(match[2])};
        if (std::ranges::count(stack, frame) == 0)
            stack.insert(stack.begin(), frame);
        text = {match[0].data() + match[0].size(), text.data() + text.size()};
    }
    return stack;
}

ReportFinding mpich_error(const Section& section) {
    static const Pattern error_class(R"(^([\w -]+), error stack:)");
    static const Pattern known_class(
        R"(^(?:Invalid \w+|Message truncated|Other MPI error|Internal MPI error|Unknown error class))");
    const std::string_view opening = section.body.substr(0, message_bytes_max);
    const auto with_stack = error_class.find(opening);
    const std::string_view cause = with_stack ? with_stack[1] : known_class.find(opening)[0];
    Signature failure{.kind = FailureKind::mpi_error, .message = std::string(section.heading[1])};
    if (!cause.empty())
        failure.message->append(": ").append(cause);
    if (with_stack)
        failure.stack = mpich_error_stack(section.body);
    return {section.position, std::move(failure),
            is_loss_of_peer(opening) ? FindingRole::aftermath : FindingRole::report};
}

// Nothing marks the end of the expression: it is over where one word follows another without an
// operator between them.
std::string mpich_expression(std::string_view text) {
    static const Pattern expression(
        R"((?:[!(]+ )*[^ /]\S*(?:(?:, | (?:[-+*/%&|<>=!?:^]{1,2}) )\S+| \))*)");
    text = text.substr(0, message_bytes_max);
    return std::string(text.substr(0, expression.prefix_length(text)));
}

} // namespace

Findings find_mpich_errors(std::string_view text) {
    static const Pattern opening(
        R"(Fatal error in ((?:P?MPI[A-Z]*|internal)_\w+): |)"
        R"((Assertion) failed in file \S+(?:/ \S+)* at line \d+: |)"
        R"(application called MPI_Abort\([^(),]*, (-?\d+)\)(?: - process (\d+))?|)"
        R"(Attempting to use an MPI routine (?:\(\w+\) )?(before initializing|after finalizing))");
    Findings findings;
    for (const Section& section : sections(text, opening)) {
        const auto& [position, heading, body] = section;
        if (!heading[1].empty())
            findings.push_back(mpich_error(section));
        else if (!heading[2].empty())
            findings.push_back({position,
                                {.kind = FailureKind::assertion,
                                 .message = mpich_expression(body),
                                 .stack = backtrace_symbols_frames(body)}});
        else if (!heading[3].empty())
            findings.push_back(mpi_abort_finding(position, heading[4], heading[3]));
        else
            findings.push_back({position,
                                {.kind = FailureKind::mpi_error,
                                 .message = "an MPI call outside MPI_Init and MPI_Finalize"}});
        if (const auto rank = mpich_rank_before(text, position))
            findings.back().failure.rank = rank;
    }
    // Several ranks print their first line, and then their stacks.
    for (std::size_t index = findings.size(); index > 1; --index) {
        Signature& earlier = findings[index - 2].failure;
        const Signature& later = findings[index - 1].failure;
        if (earlier.stack.empty() && earlier.message == later.message)
            earlier.stack = later.stack;
    }
    return findings;
}

} // namespace mpirepro
