// Prints the failures of a pasted report, and the cases nearest to them.
#include "output/triage_text.hpp"

#include "explore/wording.hpp"
#include "output/failure_text.hpp"
#include "output/stack_text.hpp"
#include "output/terminal.hpp"
#include "report/quoting.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

constexpr std::size_t reported_stacks_shown_max = 4;

void print_reported_failure(std::string_view opening, const Signature& failure) {
    print_line(fmt::format("{} {}", opening, headline_in_rank(failure)));
    if (failure.kind == FailureKind::signal && failure.message)
        print_line("  " + printable(*failure.message));
    print_stack(failure.stack);
}

void print_other_threads(const std::vector<Stack>& threads) {
    for (std::size_t index = 0; index < std::min(threads.size(), reported_stacks_shown_max);
         ++index) {
        print_line("  another thread:");
        print_stack(threads[index]);
    }
    if (threads.size() > reported_stacks_shown_max)
        print_line("  and " + count_of(threads.size() - reported_stacks_shown_max, "more thread"));
}

} // namespace

void print_triage(const std::vector<Signature>& failures, const std::vector<NearCase>& matches) {
    if (failures.empty()) {
        print_line("none: no failure was recognised in this text");
        return;
    }
    print_reported_failure(in_colour(Tone::bad, "REPORTED") + " ", failures.front());
    print_other_threads(failures.front().other_threads);
    for (std::size_t index = 1; index < std::min(failures.size(), reported_stacks_shown_max);
         ++index)
        print_reported_failure("  then", failures[index]);
    if (failures.size() > reported_stacks_shown_max)
        print_line("  and " +
                   count_of(failures.size() - reported_stacks_shown_max, "more failure") +
                   ", which --json lists");
    if (matches.empty())
        print_line("no known case is close");
    for (const auto& [subject, score, failure_index] : matches) {
        print_line(fmt::format("near  {}  (score {:.2f}{})", printable(subject->name), score,
                               failure_index > 0
                                   ? ", for the later " + headline_in_rank(failures[failure_index])
                                   : ""));
        print_line("  cause      " + printable(subject->title));
        print_line("  reproduce  " + printable(shell_command(reproducing_command(*subject))));
    }
}

} // namespace mpirepro
