// watch on real jobs of minimpi, Open MPI and MPICH, and the statistical cases made from them.
#include "report/parse_report.hpp"
#include "subjects.hpp"

namespace mpirepro::testing {
namespace {

// Runs subjects/misbehaving.c on three ranks of one MPI.
class WatchedMpi {
public:
    explicit WatchedMpi(const std::string& name) : name_(name) {
        const auto source = source_folder / "harness/tests/subjects/misbehaving.c";
        const CommandResult built =
            sandbox.run(name == "minimpi" ? "ln -s " + subject("misbehaving") + " job"
                                          : fmt::format("mpicc.{} -g -pthread {} -o job", name,
                                                        shell_word(source)));
        CAPTURE(built);
        REQUIRE(built.status == 0);
    }

    std::string job(const std::string& fault) const {
        return fmt::format("{}mpiexec.{} -n 3 ./job {}",
                           name_ == "openmpi"
                               ? "env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
                                 "OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_pml=ob1 "
                                 "OMPI_MCA_btl=self,vader OMPI_MCA_odls_base_sigkill_timeout=0 "
                                 "OMPI_MCA_orte_tmpdir_base=\"$PWD\" "
                               : "",
                           name_, fault);
    }

    Json failure(const std::string& fault) const {
        return json_from(sandbox, "mpirepro watch --json -- " + job(fault), 1)["failure"];
    }

    // On a busy machine, a short timeout may come before the ranks have started.
    Json at_timeout(const std::string& fault) const {
        Json result;
        for (const double seconds : {name_ == "minimpi" ? 0.2 : 0.8, 4.0, 20.0}) {
            result = sandbox
                         .run(fmt::format("mpirepro watch --json --timeout {} -- {}", seconds,
                                          job(fault)))
                         .json();
            const std::string stacks = result["stacks"].dump();
            if (contains(stacks, "MPI_Barrier") && !contains(stacks, "MPI_Init"))
                break;
        }
        return result;
    }

    Sandbox sandbox;

private:
    std::string name_;
};

void check_crashes_and_errors(const WatchedMpi& mpi) {
    const Json segfault = mpi.failure("segfault");
    CAPTURE(segfault);
    CHECK(segfault["signal"] == "SIGSEGV");
    CHECK(segfault["address"] == "0x20");
    CHECK(segfault["rank"] == 1);
    CHECK(segfault["top_frames"] == Json{"store_cell", "misbehave", "main"});
    CHECK(contains(segfault["stack"][0]["file"].dump(), "misbehaving.c"));
    CHECK(segfault["stack"][0]["line"] > 0);

    const Json assertion = mpi.failure("assert");
    CAPTURE(assertion);
    CHECK(assertion["kind"] == "assert");
    CHECK(assertion["message"] == "cells > 16");
    CHECK(assertion["top_frames"][0] == "check_cells");

    const Json error = mpi.failure("error");
    CAPTURE(error);
    CHECK(error["kind"] == "mpi-error");
    CHECK(error["rank"] == 1);
    CHECK(error["top_frames"] == Json{"MPI_Send", "send_edge", "misbehave"});
}

void check_timeouts(const WatchedMpi& mpi) {
    const Json stuck = mpi.at_timeout("deadlock");
    CAPTURE(stuck);
    CHECK(stuck["verdict"] == "fail");
    CHECK(stuck["failure"]["cause"] == "timeout");
    CHECK(stuck["failure"]["rank"] == 1);
    CHECK(stuck["failure"]["top_frames"] == Json{"MPI_Recv", "await_edge", "misbehave"});
    REQUIRE(stuck["stacks"].size() == 2);
    CHECK(stuck["stacks"][0]["odd"] == true);
    CHECK(stuck["stacks"][1]["ranks"] == Json{0, 2});

    for (const auto& [fault, sign] :
         {std::pair{"slow", "made progress"}, {"chatter", "kept printing"}}) {
        const Json moving = mpi.at_timeout(fault);
        CAPTURE(fault, moving["reason"], moving["stacks"]);
        CHECK(moving["verdict"] == "unknown");
        CHECK(contains(moving["reason"].dump(), sign));
        CHECK(moving["output"].get<std::string>().size() < 600'000);
    }
}

} // namespace

TEST_CASE("watch names the failures of a minimpi job") {
    const WatchedMpi mpi("minimpi");
    check_crashes_and_errors(mpi);
    check_timeouts(mpi);
    CHECK(contains(mpi.failure("error")["message"].dump(), "no rank 99"));
}

TEST_CASE("watch names the failures of an Open MPI job") {
    const WatchedMpi mpi("openmpi");
    check_crashes_and_errors(mpi);
    check_timeouts(mpi);
}

TEST_CASE("watch names the failures of an MPICH job") {
    const WatchedMpi mpi("mpich");
    check_crashes_and_errors(mpi);
    check_timeouts(mpi);
}

TEST_CASE("watch blames the rank that failed first, and nothing that was survived") {
    const WatchedMpi mpi("minimpi");
    const auto [fault, expected] = GENERATE(table<std::string, std::string>({
        {"thread", R"({"signal": "SIGSEGV"})"},
        {"handler", R"({"signal": "SIGSEGV", "address": "0x20"})"},
        {"jump", R"({"address": "0x0", "kind": "signal"})"},
        {"abort", R"({"kind": "exit", "exit_status": 7})"},
        {"exit", R"({"kind": "exit", "exit_status": 3})"},
        {"leave", R"({"kind": "exit"})"},
    }));
    const Json failure = mpi.failure(fault);
    CAPTURE(fault, failure);
    CHECK(failure["rank"] == 1);
    const Json facts = Json::parse(expected);
    for (const auto& [key, value] : facts.items())
        CHECK(failure[key] == value);
    if (fault == "thread" || fault == "handler")
        CHECK(failure["top_frames"][0] == "store_cell");
    if (fault == "jump")
        CHECK(failure["top_frames"][0] == "misbehave");
}

TEST_CASE("watch passes a job that survives a fault and a helper's crash") {
    const WatchedMpi mpi("minimpi");
    CHECK(json_from(mpi.sandbox, "mpirepro watch --json -- " + mpi.job("survive"), 0)["groups"]
              .empty());
}

TEST_CASE("watch sees a rank's failure behind a daemon, and with its output thrown away") {
    const WatchedMpi mpi("minimpi");
    const Json result =
        json_from(mpi.sandbox,
                  fmt::format("mpirepro watch --json -- sh -c 'setsid -f {} >/dev/null 2>&1'",
                              mpi.job("assert")),
                  1);
    CHECK(result["exit_status"] == 0);
    CHECK(result["failure"]["message"] == "cells > 16");
    CHECK(result["failure"]["rank"] == 1);
}

TEST_CASE("watch tells a loop that waits from one that computes") {
    const WatchedMpi mpi("minimpi");
    const auto [fault, verdict, activity] =
        GENERATE(table<std::string, std::string, std::string>({{"poll", "fail", "spinning"},
                                                               {"spin", "fail", "spinning"},
                                                               {"compute", "unknown", "moving"}}));
    const Json result = mpi.at_timeout(fault);
    CAPTURE(fault, result);
    CHECK(result["verdict"] == verdict);
    CHECK(result["stacks"][0]["ranks"] == Json{1});
    CHECK(result["stacks"][0]["activity"] == activity);
}

TEST_CASE("watch says when ptrace is refused, and reads the job's output") {
    const WatchedMpi mpi("minimpi");
    const Json result =
        json_from(mpi.sandbox,
                  subject("refusing") + " ptrace mpirepro watch --json -- " + mpi.job("assert"), 1);
    CHECK(contains(result["stacks_missing"].dump(), "ptrace was refused"));
    CHECK(result["failure"]["message"] == "cells > 16");
}

TEST_CASE("watch takes the failure that mpirepro itself reports") {
    const Sandbox sandbox;
    const std::string format = GENERATE("", "--json");
    const Json failure =
        json_from(sandbox,
                  fmt::format("mpirepro watch --json -- mpirepro explore {} --jobs 1 -n 3 -- {}",
                              format, sample("eager_ring")),
                  1)["failure"];
    CAPTURE(format, failure);
    REQUIRE(failure["cause"] == "deadlock");
    CHECK(failure["top_frames"][0] == "MPI_Send");
}

TEST_CASE("a hang that watch printed can be read back as a report") {
    const Report report = parse_report("FAIL  timeout  (1 run)\n"
                                       "  rank 1: app, waiting  <- the odd one out\n"
                                       "    MPI_Recv    libmpi.so.40.30.4\n"
                                       "    await_edge  app.c:39\n"
                                       "  ranks 0, 2: app, waiting\n"
                                       "    MPI_Barrier  libmpi.so.40.30.4\n");
    REQUIRE(report.failures.size() == 1);
    CHECK(report.failures.front().cause == HangCause::timeout);
    CHECK(top_frames(report.failures.front()) ==
          std::vector<std::string>{"MPI_Recv", "await_edge"});
}

TEST_CASE("a statistical case is red for the reported failure and for a different one") {
    const WatchedMpi mpi("minimpi");
    const Sandbox& sandbox = mpi.sandbox;
    sandbox.write("job.sh", mpi.job("$(cat fault)"));
    sandbox.write("fault", "segfault");
    REQUIRE(
        sandbox
            .run("mpirepro watch -- sh job.sh >pasted.txt\n"
                 "mpirepro new cells --report pasted.txt --runs 5 -- sh job.sh && rm pasted.txt")
            .status == 0);
    CHECK(contains(sandbox.read("repro/cells/case.toml"), "format = 1"));
    CHECK(contains(sandbox.run("mpirepro list").out, "in store_cell (statistical)"));

    const Json back = json_from(sandbox, "cd repro && mpirepro run --json", 1)["cases"][0];
    CHECK(back["as_reported"] == true);
    CHECK(back["fixed_passes"] == false);
    for (const char* other : {"assert", "jump"}) {
        sandbox.write("fault", other);
        const CommandResult result = sandbox.run("mpirepro run cells");
        CAPTURE(result);
        CHECK(result.status == 1);
        CHECK(contains(result.out, "a different failure"));
    }
    sandbox.write("fault", "none");
    const CommandResult passed = sandbox.run("mpirepro run cells");
    CAPTURE(passed);
    CHECK(passed.status == 0);
    CHECK(contains(passed.out, "no failure in 5 runs"));
    CHECK(contains(passed.out, "rate of 45% or more"));
    CHECK(contains(passed.out, "statistical"));
}

} // namespace mpirepro::testing
