// mpirepro bisect: finds the commit that brought a failure.
#include "case/catalogue.hpp"
#include "cli/verbs.hpp"
#include "explore/wording.hpp"
#include "output/json.hpp"
#include "output/stack_text.hpp"
#include "output/terminal.hpp"
#include "report/quoting.hpp"

#include <fmt/core.h>

namespace mpirepro::cli {
namespace {

constexpr std::size_t suspects_shown_max = 30;

void print_bisection(const Bisection& result) {
    // Rounded down, so that it never claims certainty.
    const std::string effort =
        fmt::format("confidence {:.1f}%, {}, {}", std::min(result.confidence, 0.999) * 100,
                    count_of(result.runs, "run"), count_of(result.builds, "build"));
    if (result.found()) {
        print_line(fmt::format("{}  {}  {}  ({})", in_colour(Tone::good, "FOUND"),
                               result.suspects.front().hash,
                               printable(result.suspects.front().subject), effort));
    } else {
        print_line(fmt::format("{}  {}{}", in_colour(Tone::unsure, "UNKNOWN"),
                               printable(result.reason),
                               result.suspects.empty() ? "" : fmt::format("  ({})", effort)));
        for (const Commit& commit :
             std::span(result.suspects).first(std::min(result.suspects.size(), suspects_shown_max)))
            print_line(fmt::format("  {}  {}", commit.hash, printable(commit.subject)));
        if (result.suspects.size() > suspects_shown_max)
            print_line(
                fmt::format("  ... and {} more", result.suspects.size() - suspects_shown_max));
    }
    if (!result.failure)
        return;
    print_line(fmt::format("  the failure, in about {:.0f}% of runs: {}", result.failure_rate * 100,
                           printable(headline_of(*result.failure))));
    print_stack(result.failure->stack);
}

} // namespace

ExitStatus bisect(BisectOptions options, bool json) {
    if (options.command.empty())
        throw std::runtime_error(
            "bisect needs a command: mpirepro bisect --good REV --bad REV -- COMMAND");
    options.cases = case_folders_in(own_cases_home());
    options.on_news = [](const std::string& news) {
        print_error_line(fmt::format("bisect: {}", news));
    };
    const Bisection result = mpirepro::bisect(options);
    if (json)
        print_bisect_json(result);
    else
        print_bisection(result);
    return result.found() ? success : cannot_tell;
}

} // namespace mpirepro::cli
