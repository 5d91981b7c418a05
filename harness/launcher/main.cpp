// mpiexec.mpirepro: stands in for mpiexec in a test suite that knows nothing of mpirepro.
#include "base/error_text.hpp"
#include "base/streams.hpp"
#include "launcher/search.hpp"
#include "process/installation.hpp"
#include "tools/mpiexec/command_line.hpp"

#include <csignal>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>

namespace mpirepro::launcher {
namespace {

using minimpi::launcher::CommandLine;

constexpr const char* launcher_usage = R"(Usage: mpiexec.mpirepro [OPTION...] PROGRAM [ARG...]

Stands in for mpiexec in a test suite, with the options of mpiexec.minimpi. It searches the job's
schedules with mpirepro explore, and then runs the job once for real, with the output, files and
exit status of a plain run. If the search finds a failure or cannot tell, it prints why and ends
by SIGABRT, which CTest never counts as a pass.

Environment:
  MPIREPRO_SCHEDULES  Schedules for each job
  MPIREPRO_TIME       Seconds for each job. Without either: 200 schedules, or 10 s
  MPIREPRO_SEED       Seed of the search (1)
  MPIREPRO_JOBS       Runs at once (1)
  MPIREPRO_OUT        Where each job gets a folder for its results (mpirepro-out)
  MPIREPRO_OPTIONS    Further options of mpirepro explore, quoted as for a shell

Examples:
  # Build a project on minimpi, and explore each of its tests for a minute
  cmake -B build-explore -DMPI_EXECUTABLE_SUFFIX=.mpirepro
  cmake --build build-explore
  MPIREPRO_TIME=60 ctest --test-dir build-explore --output-on-failure
)";

// WILL_FAIL and PASS_REGULAR_EXPRESSION can turn any exit status into a pass, but no signal.
[[noreturn]] void fail_the_test(const std::string& text) {
    std::fputs(text.c_str(), stderr);
    prctl(PR_SET_DUMPABLE, 0);
    std::abort();
}

int run_for_real(std::span<char*> words, InputReplay& input) {
    std::vector<std::string> command{installation_root() / "bin/mpiexec.minimpi"};
    command.insert(command.end(), words.begin(), words.end());
    const int status = input.run({.command = command});
    if (!WIFEXITED(status))
        throw std::runtime_error("mpiexec.minimpi ended with " + describe_status(status));
    return WEXITSTATUS(status);
}

// Unless it fails the test, this prints nothing: the suite's patterns might match our words.
int explore_and_run(const CommandLine& line, std::span<char*> words) {
    if (line.programs.size() > 1)
        throw std::runtime_error("a job of several programs cannot be explored");
    const std::vector<char*>& arguments = line.programs.front().arguments;
    occupy_standard_descriptors();
    InputReplay input;
    Searcher searcher(line.ranks, {arguments.begin(), arguments.end() - 1}, input);

    const Search first = searcher.search({});
    Search last = first;
    std::string text = first.text;
    if (first.fails_by_itself && first.exit_status.value_or(0) != 0) {
        last = searcher.search(first.exit_status);
        text +=
            fmt::format("\nIn case the test is meant to exit with {}, a second search took that "
                        "as normal:\n{}",
                        *first.exit_status, last.text);
    }
    if (!last.passed && !last.fails_by_itself)
        fail_the_test(text);
    const int status = run_for_real(words, input);
    if (!first.passed && status == 0)
        fail_the_test(text + "\nA plain run passes, so the failure depends on the schedule.\n");
    return status;
}

int launch(std::span<char*> words) {
    const CommandLine line = minimpi::launcher::parse_command_line(words);
    if (line.action == CommandLine::Action::run)
        return explore_and_run(line, words);
    const bool wants_help = line.action == CommandLine::Action::help;
    std::fputs(wants_help ? launcher_usage : "mpiexec.mpirepro " MPIREPRO_VERSION "\n", stdout);
    return 0;
}

} // namespace
} // namespace mpirepro::launcher

int main(int count, char** arguments) { // NOLINT(bugprone-exception-escape): only if memory fails
    std::signal(SIGCHLD, SIG_DFL);      // if it were ignored, no child would have a status
    try {
        return mpirepro::launcher::launch({arguments + 1, arguments + count});
    } catch (const std::exception& error) {
        mpirepro::launcher::fail_the_test(
            fmt::format("mpiexec.mpirepro: {}\n", mpirepro::text_of(error)));
    }
}
