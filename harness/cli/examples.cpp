// The examples that end each --help text, and so each section of the manual page.
#include "cli/examples.hpp"

#include <map>

namespace mpirepro::cli {

std::string examples_of(std::string_view verb) {
    static const std::map<std::string_view, std::string_view> examples{{"mpirepro", R"(
  # Build a program, and search for a schedule on which it fails
  mpicc.minimpi app.c -o app
  mpirepro explore -n 3 -- ./app
  # The options of a verb, with examples
  mpirepro explore --help)"},
                                                                       {"list", R"(
  # The cases in ./repro, or else those that come with mpirepro
  mpirepro list)"},
                                                                       {"run", R"(
  # Check every case
  mpirepro run
  # Check a kept case with the program of another build
  mpirepro run ring-deadlock --program build-debug/ring
  # Open gdb at a case's failure
  mpirepro run ring-deadlock --gdb)"},
                                                                       {"explore", R"(
  # Search with three ranks
  mpirepro explore -n 3 -- ./app input.txt
  # Search for ten minutes, and list each distinct failure
  mpirepro explore -n 4 --time 600 --keep-going -- ./app
  # Count a wrong answer as a failure
  mpirepro explore -n 3 --check 'grep -q "sum 42"' -- ./app
  # After a change to the code, search around an old failure
  mpirepro explore --from mpirepro-out/app-deadlock.schedule)"},
                                                                       {"replay", R"(
  # See a failure again, in gdb
  mpirepro replay mpirepro-out/app-deadlock.schedule --gdb
  # Replay a schedule from another machine with the program built here
  mpirepro replay app-deadlock.schedule -- build/app input.txt)"},
                                                                       {"new", R"(
  # Keep a failure that explore found
  mpirepro new ring-deadlock --from mpirepro-out/ring-deadlock.schedule
  # Keep a failure that was reported on another MPI
  mpirepro new rare-crash --report crash.txt -- mpiexec -n 4 ./app)"},
                                                                       {"triage", R"(
  # Read a stack trace from a bug report
  mpirepro triage report.txt
  # Read the output of a job
  mpiexec -n 4 ./app 2>&1 | mpirepro triage -)"},
                                                                       {"watch", R"(
  # Run a flaky job 100 times, and stop a run that takes over a minute
  mpirepro watch --runs 100 --timeout 60 -- mpiexec -n 4 ./app)"},
                                                                       {"bisect", R"(
  # Find the commit from which a search fails
  mpirepro bisect --good v1.0 --bad HEAD --build make -- \
      mpirepro explore -n 3 -- ./app
  # The same for a flaky job on any MPI
  mpirepro bisect --good v1.0 --bad HEAD --build make -- \
      mpiexec -n 4 ./app)"},
                                                                       {"report", R"(
  # Merge saved results into a page to read and a file for a CI system
  mpirepro report mpirepro-out --html report.html --junit report.xml)"}};
    const auto found = examples.find(verb);
    return found == examples.end() ? "" : "Examples:" + std::string(found->second);
}

} // namespace mpirepro::cli
