// Prints the result of watching a command: its failures with their rates, or how much was tried.
#include "output/watch_text.hpp"

#include "explore/wording.hpp"
#include "output/failure_text.hpp"
#include "output/stack_text.hpp"
#include "output/terminal.hpp"
#include "report/quoting.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

constexpr std::size_t groups_shown_max = 10;
constexpr std::size_t later_failures_shown_max = 2;
constexpr std::size_t output_shown_bytes_max = 2048;

std::string percent(double rate) {
    return rate < 0.1 ? fmt::format("{:.2g}%", 100 * rate) : fmt::format("{:.0f}%", 100 * rate);
}

std::string rate_text(std::uint64_t hits, std::uint64_t runs) {
    if (runs == 1)
        return "1 run";
    const RateInterval interval = wilson_interval(hits, runs);
    return fmt::format("{} of {} runs: {}, 95% interval {} to {}", hits, runs,
                       percent(static_cast<double>(hits) / static_cast<double>(runs)),
                       percent(interval.low), percent(interval.high));
}

void print_stack_groups(const std::vector<StackGroup>& groups) {
    for (const StackGroup& group :
         std::span(groups).first(std::min(groups.size(), groups_shown_max))) {
        print_line(fmt::format(
            "  {}{}, {}{}", group.ranks.empty() ? "" : name_of_ranks(group.ranks) + ": ",
            printable(group.program), group.activity, group.is_odd ? "  <- the odd one out" : ""));
        print_stack(group.stack);
    }
    if (groups.size() > groups_shown_max)
        print_line(fmt::format("  ... and {} more stacks", groups.size() - groups_shown_max));
}

void print_end_of_output(const WatchedRun& run) {
    const std::size_t skipped =
        run.output.size() - std::min(run.output.size(), output_shown_bytes_max);
    print_output("output |", run.output.substr(skipped));
}

void print_failed_run(const WatchedRun& run) {
    std::vector<const Signature*> shown;
    for (const Signature& failure : run.failures) {
        if (shown.size() > later_failures_shown_max ||
            std::ranges::any_of(
                shown, [&](const Signature* other) { return same_signature(*other, failure); }))
            continue;
        if (!shown.empty())
            print_line("  then " + headline_in_rank(failure));
        shown.push_back(&failure);
        const bool is_hang = failure.kind == FailureKind::hang;
        if (is_hang && !run.standing.empty())
            print_stack_groups(run.standing);
        else
            print_stack(failure.stack);
        if (failure.message && (is_hang || failure.kind == FailureKind::signal))
            print_line("  note: " + printable(*failure.message));
    }
    print_end_of_output(run);
}

void print_all_but_failures(const WatchTally& tally) {
    if (tally.undecided) {
        print_unknown(tally.undecided->reason +
                          (tally.runs > 1
                               ? fmt::format("  ({} of {} runs)", tally.unknown_runs, tally.runs)
                               : ""),
                      nullptr);
        print_stack_groups(tally.undecided->standing);
        print_end_of_output(*tally.undecided);
        if (tally.undecided->timed_out)
            print_line("  a longer timeout would let it finish, if it can");
    }
    if (tally.verdict() == Verdict::pass) {
        print_line(fmt::format("{}  no failure in {}  ({:.1f} s)", in_colour(Tone::good, "PASS"),
                               count_of(tally.runs, "run"), tally.seconds));
        print_line(fmt::format("  that rules out a failure rate of {} or more, at 95% confidence",
                               percent(rate_ruled_out(tally.runs))));
    }
    if (tally.left_running > 0)
        print_line(fmt::format("  ended what the command left running: {} of its processes",
                               tally.left_running));
    if (!tally.stacks_missing.empty())
        print_line("  note: " + printable(tally.stacks_missing));
}

} // namespace

void print_failure_group(const FailureGroup& group, const WatchTally& tally) {
    print_line(fmt::format("{}  {}  ({})", in_colour(Tone::bad, "FAIL"),
                           headline_in_rank(group.signature()), rate_text(group.runs, tally.runs)));
    print_failed_run(group.example);
}

void print_watch(const WatchTally& tally) {
    const std::size_t shown = std::min(tally.groups.size(), groups_shown_max);
    for (const FailureGroup& group : std::span(tally.groups).first(shown))
        print_failure_group(group, tally);
    print_all_but_failures(tally);
    if (tally.groups.size() > 1)
        print_line(fmt::format("{} of {} runs failed, in {} ways", tally.failed_runs, tally.runs,
                               tally.groups.size()));
}

void print_statistical_case(const Case& subject, const StatisticalResult& result) {
    for (const FailureGroup& group : result.tally.groups) {
        print_line(fmt::format(
            "{}  {}: {}  (run {} of {})", in_colour(Tone::bad, "FAIL"),
            result.is_as_reported ? "the reported failure is back" : "a different failure",
            headline_in_rank(group.signature()), group.example_number, subject.statistical->runs));
        print_failed_run(group.example);
        if (!result.is_as_reported) {
            print_line("  the report has " + printable(headline_of(subject.statistical->reported)));
            print_stack(subject.statistical->reported.stack);
        }
    }
    print_all_but_failures(result.tally);
    print_line("  this case is statistical: its runs are repeated, not controlled");
}

} // namespace mpirepro
