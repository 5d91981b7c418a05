// Reads the launcher's options.
#include "tools/mpiexec/command_line.hpp"

#include "control/job.hpp"

#include <algorithm>
#include <charconv>
#include <string>

namespace minimpi::launcher {

const char* const usage =
    R"(Usage: mpiexec.minimpi [OPTION...] PROGRAM [ARG...] [: [-n N] PROGRAM [ARG...]]...

Runs an MPI job on this machine. Rank 0 gets standard input.

  -n N, -np N      Start N ranks of the program (default 1)
  -l, --label      Begin each line of output with its rank
  --oversubscribe  Ignored: there may always be more ranks than cores
  -h, --help       Print this text
  --version        Print the version

The exit status is that of the first failure: the rank's own, 128 plus its signal, the code given
to MPI_Abort, or 1 for a missing MPI_Finalize. Bad options give 2, and a missing program 127.
)";

namespace {

[[noreturn]] void refuse_usage(const std::string& cause) {
    throw LaunchError(2, cause + " (see --help)");
}

int parse_rank_count(std::string_view text) {
    int ranks = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), ranks);
    if (error != std::errc{} || end != text.end() || ranks < 1 || ranks > job::ranks_max)
        refuse_usage("the number of ranks must be 1 to " + std::to_string(job::ranks_max) +
                     ", not '" + std::string(text) + "'");
    return ranks;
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
            program.ranks = parse_rank_count(*word++);
        } else if (option == "-l" || option == "--label") {
            line.label_lines = true;
        } else if (option == "-h" || option == "--help") {
            line.action = CommandLine::Action::help;
        } else if (option == "--version") {
            line.action = CommandLine::Action::version;
        } else if (option != "--oversubscribe" && option != "-oversubscribe") {
            refuse_usage("unknown option '" + option + "'");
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
