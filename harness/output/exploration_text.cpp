// Prints the result of explore: its failures, or how much was tried.
#include "output/exploration_text.hpp"

#include "explore/explanation.hpp"
#include "explore/wording.hpp"
#include "output/failure_text.hpp"
#include "output/terminal.hpp"
#include "report/quoting.hpp"

#include <fmt/format.h>

namespace mpirepro {
namespace {

void print_pass(const Exploration& exploration, const ExploreOptions& options,
                const Settings& settings) {
    const Tally& tally = exploration.tally;
    const std::optional<Coverage>& coverage = exploration.coverage;
    const std::string heading = in_colour(Tone::good, "PASS");
    if (exploration.exhausted())
        print_line(fmt::format("{}  no failure in {}  ({}, {:.1f} s)", heading,
                               coverage->behaviours == 1
                                   ? "the program's only behaviour"
                                   : fmt::format("any of the {} behaviours", coverage->behaviours),
                               count_of(tally.schedules, "run"), exploration.seconds));
    else
        print_line(fmt::format("{}  no failure in {}  (seed {}, {:.1f} s)", heading,
                               count_of(tally.schedules, "schedule"), options.seed,
                               exploration.seconds));
    const std::vector<std::string> kinds =
        describe_kinds(tally.kinds_varied, exploration.exhausted());
    print_line(fmt::format("  {}: {}", exploration.exhausted() ? "covered" : "choices met",
                           kinds.empty() ? "the program offered no choice"
                                         : fmt::format("{}", fmt::join(kinds, "; "))));
    if (settings.buffering != Buffering::any)
        print_line(fmt::format("  pinned: --buffering {}", name_of(settings.buffering)));
    if (coverage && !exploration.exhausted())
        print_line("  not exhaustive: " + coverage->gap);
    if (tally.threaded && !tally.instrumented)
        print_line("  threads were switched only at MPI and pthread calls; mpicc.minimpi "
                   "--instrument adds memory accesses");
    print_line(settings.check.empty()
                   ? "  output was not checked; --check COMMAND does that"
                   : "  output was checked with " + printable(shell_command({settings.check})));
}

} // namespace

void print_explored_failure(const Reproduction& failure, const ExploreOptions& options) {
    print_failure(in_colour(Tone::bad, "FAIL"), failure.result,
                  search_context(failure, options.budget, options.seed));
    if (const std::string option = option_to_get_past(failure.result); !option.empty())
        print_line("  to get past this and search on: " + printable(option));
}

std::string caveat_of(const Exploration& exploration) {
    return exploration.shard && exploration.shard->learnt_alone
               ? "its own runs found further shared accesses, so its later schedules may switch "
                 "threads at other points than those of one whole search"
               : "";
}

void print_exploration(const Exploration& exploration, const ExploreOptions& options,
                       const Settings& settings) {
    print_warnings(exploration.tally.warnings);
    if (exploration.verdict == Verdict::pass)
        print_pass(exploration, options, settings);
    if (exploration.verdict == Verdict::unknown)
        print_unknown(exploration.reason,
                      exploration.undecided ? &exploration.undecided->result : nullptr);
    for (const Reproduction& failure : exploration.failures) {
        print_explored_failure(failure, options);
        print_saved(failure);
        if (options.keep_going)
            print_line("");
    }
    if (options.keep_going && !exploration.failures.empty())
        print_line(fmt::format(
            "{}; {} of {} failed", count_of(exploration.failures.size(), "distinct failure"),
            exploration.tally.failed, count_of(exploration.tally.schedules, "schedule")));
    if (exploration.shard)
        print_line(fmt::format("shard   {}/{}; to plan its runs it also made {} of other shards",
                               options.shard.number, options.shard.count,
                               exploration.shard->repeated_runs));
    if (const std::string caveat = caveat_of(exploration); !caveat.empty())
        print_line("  " + caveat);
    print_writes_elsewhere(exploration.writes_elsewhere);
}

} // namespace mpirepro
