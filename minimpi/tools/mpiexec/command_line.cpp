// Reads the launcher's options.
#include "tools/mpiexec/command_line.hpp"

#include "control/job.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <string>

namespace minimpi::launcher {

const char* const usage =
    R"(Usage: mpiexec.minimpi [OPTION...] PROGRAM [ARG...] [: [-n N] PROGRAM [ARG...]]...

Runs an MPI job on this machine. Rank 0 gets standard input.

  -n N, -np N      Start N ranks of the program (default 1)
  -l, --label      Begin each line of output with its rank
  --timeout S      End the job after S seconds (default: MPIEXEC_TIMEOUT, or else no limit)
  -h, --help       Print this text
  --version        Print the version

These options of other launchers are ignored: --oversubscribe, --allow-run-as-root,
--use-hwthread-cpus, --bind-to X, --map-by X, -ppn N, --mca NAME VALUE.

The exit status is that of the first failure: the rank's own, 128 plus its signal, the code given
to MPI_Abort, 1 for a missing MPI_Finalize, or 124 for the timeout. Bad options give 2, and a
missing program 127.
)";

namespace {

[[noreturn]] void refuse_usage(const std::string& cause) {
    throw LaunchError(2, cause + " (see --help)");
}

int parse_number(std::string_view text, const std::string& meaning, int least, int most) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{} || end != text.end() || number < least || number > most)
        refuse_usage(meaning + " must be " + std::to_string(least) + " to " + std::to_string(most) +
                     ", not '" + std::string(text) + "'");
    return number;
}

// So that the milliseconds fit in an int.
constexpr int timeout_seconds_max = 2'000'000;

struct ForeignOption {
    std::string_view name;
    int values;
};

// Test suites pass these to Open MPI or MPICH. They place ranks or tune that library.
constexpr std::array<ForeignOption, 7> ignored_options{{{"oversubscribe", 0},
                                                        {"allow-run-as-root", 0},
                                                        {"use-hwthread-cpus", 0},
                                                        {"bind-to", 1},
                                                        {"map-by", 1},
                                                        {"ppn", 1},
                                                        {"mca", 2}}};

int values_of_ignored(const std::string& option, std::ptrdiff_t words_left) {
    const std::string name = option.substr(option.starts_with("--") ? 2 : 1);
    const auto* known = std::ranges::find(ignored_options, name, &ForeignOption::name);
    if (known == ignored_options.end())
        refuse_usage("unknown option '" + option + "'");
    if (known->values > words_left)
        refuse_usage(option + " lacks a value");
    return known->values;
}

// Reads the words between two colons.
void parse_program(std::span<char*> words, CommandLine& line) {
    Program program;
    auto word = words.begin();
    while (word != words.end() && **word == '-') {
        const std::string option = *word++;
        if (option == "--")
            break;
        if (option == "-n" || option == "-np" || option == "--np") {
            if (word == words.end())
                refuse_usage(option + " needs a number of ranks");
            program.ranks = parse_number(*word++, "the number of ranks", 1, job::ranks_max);
        } else if (option == "--timeout") {
            if (word == words.end())
                refuse_usage(option + " needs a number of seconds");
            line.timeout_seconds = parse_number(*word++, option, 0, timeout_seconds_max);
        } else if (option == "-l" || option == "--label") {
            line.label_lines = true;
        } else if (option == "-h" || option == "--help") {
            line.action = CommandLine::Action::help;
        } else if (option == "--version") {
            line.action = CommandLine::Action::version;
        } else {
            word += values_of_ignored(option, words.end() - word);
        }
    }
    if (word == words.end() && line.action == CommandLine::Action::run)
        refuse_usage("no program to run");
    program.arguments.assign(word, words.end());
    program.arguments.push_back(nullptr);
    line.ranks += program.ranks;
    line.programs.push_back(std::move(program));
}

} // namespace

CommandLine parse_command_line(std::span<char*> words) {
    CommandLine line;
    if (const char* text = std::getenv("MPIEXEC_TIMEOUT"); text != nullptr && *text != '\0')
        line.timeout_seconds = parse_number(text, "MPIEXEC_TIMEOUT", 0, timeout_seconds_max);
    for (auto first = words.begin();;) {
        const auto colon = std::find(first, words.end(), std::string_view(":"));
        parse_program({first, colon}, line);
        if (colon == words.end())
            break;
        first = colon + 1;
    }
    if (line.ranks > job::ranks_max)
        refuse_usage("a job has at most " + std::to_string(job::ranks_max) + " ranks, not " +
                     std::to_string(line.ranks));
    return line;
}

} // namespace minimpi::launcher
