// Prints a failure, for every verb: what broke, who did what and where, and why it could.
#include "output/failure_text.hpp"

#include "explore/explanation.hpp"
#include "explore/standing.hpp"
#include "explore/wording.hpp"
#include "output/stack_text.hpp"
#include "output/terminal.hpp"
#include "report/quoting.hpp"

#include <fmt/format.h>
#include <sstream>

namespace mpirepro {
namespace {

constexpr std::size_t listed_lines_max = 12;
constexpr std::size_t standing_rows_max = 24;
constexpr std::size_t failures_shown_max = 3;

void print_list(std::string_view label, const std::vector<std::string>& lines) {
    for (std::size_t index = 0; index < std::min(lines.size(), listed_lines_max); ++index)
        print_line(fmt::format("  {} {}", label, printable(lines[index])));
    if (lines.size() > listed_lines_max)
        print_line(fmt::format("  {} ... and {} more", label, lines.size() - listed_lines_max));
}

void print_standing(const RunResult& result) {
    std::vector<std::vector<std::string>> rows;
    for (const StandingRow& row : standing_of_threads(result))
        rows.push_back({row.who, row.call, row.caller.function, source_of(row.caller)});
    if (const std::size_t count = rows.size(); count > standing_rows_max) {
        rows.resize(standing_rows_max);
        rows.push_back({fmt::format("... and {} more", count - standing_rows_max)});
    }
    print_table("  ", rows);
}

void print_hang(const RunResult& result) {
    print_standing(result);
    if (std::vector<int> cycle = wait_cycle(result); !cycle.empty()) {
        const std::size_t length = cycle.size();
        const int first = cycle.front();
        cycle.resize(std::min(length, listed_lines_max));
        print_line(fmt::format(
            "  wait cycle: rank {}{} -> {}", fmt::join(cycle, " -> "),
            length > cycle.size() ? fmt::format(" -> ... ({} ranks)", length) : "", first));
    }
    print_list("unmatched:", describe_unmatched_sends(result));
}

void print_sides(const Misuse& misuse) {
    std::vector<std::vector<std::string>> rows;
    rows.reserve(misuse.sides.size());
    for (const MisuseSide& side : misuse.sides)
        rows.push_back({fmt::format("rank {}", side.rank), side.function, side.caller.function,
                        source_of(side.caller)});
    print_table("  ", rows);
}

// A misuse may come to light in a call that has no part in it.
bool has_telling_stack(const RunFailure& failure) {
    if (!failure.misuse)
        return failure.signature.cause != HangCause::deadlock;
    const Stack& stack = failure.signature.stack;
    return !stack.empty() &&
           std::ranges::any_of(failure.misuse->sides, [&](const MisuseSide& side) {
               return side.rank == failure.thread.rank() && side.function == stack.front().function;
           });
}

void print_place(const RunFailure& failure) {
    if (failure.misuse)
        print_sides(*failure.misuse);
    if (has_telling_stack(failure))
        print_stack(failure.signature.stack);
}

void print_stacks(const RunResult& result) {
    const RunFailure& first = result.failures.front();
    print_place(first);
    std::vector<const RunFailure*> shown{&first};
    for (const RunFailure& failure : std::span(result.failures).subspan(1)) {
        const bool is_new = std::ranges::none_of(
            shown, [&](const RunFailure* other) { return is_same_failure(*other, failure); });
        if (!is_new || shown.size() == failures_shown_max)
            continue;
        print_line("  then " + headline_with_rank(failure));
        print_place(failure);
        shown.push_back(&failure);
    }
}

void print_comparison(const RunResult& result, const Comparison& comparison) {
    const Signature* previous = nullptr;
    for (std::size_t index = 0; index < comparison.matches.size(); ++index) {
        const ExpectedFailure& expected = comparison.defect.failures[index];
        const RunFailure& seen = result.failures[comparison.matches[index]];
        const bool repeats = previous != nullptr && previous->stack == seen.signature.stack;
        if (index > 0)
            print_line(fmt::format("  and {}{}", headline_with_rank(seen),
                                   repeats ? ", with the same stack" : ""));
        if (!repeats && expected.reported)
            print_side_by_side(comparison.defect, *expected.reported, seen.signature);
        else if (!repeats)
            print_stack(seen.signature.stack);
        if (!repeats && !expected.because.empty())
            print_line("  note: " + printable(expected.because));
        previous = &seen.signature;
    }
}

} // namespace

void print_output(std::string_view label, const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line);
    if (lines.size() > listed_lines_max) {
        lines.erase(lines.begin(), lines.end() - listed_lines_max);
        lines.front() = "...";
    }
    print_list(label, lines);
}

std::string headline_with_rank(const RunFailure& failure) {
    const FailureKind kind = failure.signature.kind;
    const bool has_culprit = kind != FailureKind::check &&
                             failure.signature.cause != HangCause::deadlock && !failure.misuse;
    return printable(headline_of(failure.signature)) +
           (has_culprit ? " in " + name_of(failure.thread) : "");
}

std::string headline_in_rank(const Signature& failure) {
    const bool has_culprit = failure.rank && failure.kind != FailureKind::hang;
    return printable(headline_of(failure)) +
           (has_culprit ? fmt::format(" in rank {}", *failure.rank) : "");
}

void print_failure(std::string_view heading, const RunResult& result, std::string_view context,
                   const Comparison* comparison) {
    const RunFailure& first =
        result.failures[comparison != nullptr ? comparison->matches.front() : 0];
    print_line(fmt::format("{}  {}  ({})", heading, headline_with_rank(first), context));
    if (comparison != nullptr) {
        print_comparison(result, *comparison);
    } else {
        print_stacks(result);
        if (first.signature.kind == FailureKind::hang)
            print_hang(result);
    }
    if (!result.inspection.stacks_missing.empty())
        print_line("  no stacks: " + printable(result.inspection.stacks_missing));
    print_list("because", describe_decisions(result));
    if (result.decisions.empty())
        print_line("  no reordering was needed: the default schedule fails");
    print_list("also,", describe_contested_matches(result));
    print_output("stdout |", result.inspection.output);
    print_output("stderr |", result.inspection.errors);
}

std::string search_context(const Reproduction& reproduction, const Budget& budget,
                           std::uint64_t seed) {
    const std::size_t decisions = reproduction.schedule.decisions.size();
    return fmt::format(
        "schedule {}{}, seed {}{}", reproduction.number,
        budget.schedules != Budget{}.schedules ? fmt::format(" of {}", budget.schedules) : "", seed,
        reproduction.is_shrunk && decisions > 0 ? ", shrunk to " + count_of(decisions, "decision")
                                                : "");
}

void print_warnings(const std::vector<Misuse>& warnings) {
    for (const Misuse& warning : warnings) {
        print_line(fmt::format("{}  {}: {}", in_colour(Tone::unsure, "WARNING"),
                               name_of(warning.check), printable(warning.message)));
        print_sides(warning);
    }
}

void print_saved(const Reproduction& reproduction, std::string_view indent) {
    if (!reproduction.repeats_exactly)
        print_line("  the failure came back, but by other steps: the program depends on something "
                   "that the scheduler does not control, so a replay may not be exact");
    if (reproduction.file.empty())
        return;
    print_line(fmt::format("{}saved   {}", indent, printable(reproduction.file.string())));
    print_line(fmt::format("{}replay  {} [--gdb]", indent,
                           printable(shell_command({"mpirepro", "replay", reproduction.file}))));
}

void print_unknown(std::string_view reason, const RunResult* undecided) {
    print_line(fmt::format("{}  {}", in_colour(Tone::unsure, "UNKNOWN"), printable(reason)));
    if (undecided == nullptr)
        return;
    for (const ThreadReport& thread : undecided->inspection.threads)
        if (thread.id == undecided->outcome.last_thread && !thread.stack.empty()) {
            print_line(fmt::format("  {} was running:", name_of(thread.id)));
            print_stack(thread.stack);
            print_line("  the last call of each thread:");
        }
    print_standing(*undecided);
    print_output("stdout |", undecided->inspection.output);
    print_output("stderr |", undecided->inspection.errors);
}

void print_writes_elsewhere(const std::vector<std::string>& paths) {
    constexpr std::size_t shown_max = 5;
    if (paths.empty())
        return;
    print_line("wrote   outside the working directory and TMPDIR, for real, so one run at a time:");
    for (std::size_t index = 0; index < std::min(paths.size(), shown_max); ++index)
        print_line("  " + printable(paths[index]));
    if (paths.size() > shown_max)
        print_line("  and more, which --json lists");
}

} // namespace mpirepro
