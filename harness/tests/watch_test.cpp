// watch on plain commands: grouping, rates, input, clean-up and bad usage.
#include "subjects.hpp"
#include "watch/tally.hpp"

#include <cmath>

namespace mpirepro::testing {

TEST_CASE("the same failure has one signature across ranks, addresses and commits") {
    const Signature crash{.kind = FailureKind::signal,
                          .rank = 1,
                          .signal = "SIGSEGV",
                          .address = 0x7f0012345678,
                          .stack = {{"pack", "edge.c", 10}, {"main", "app.c", 20}}};
    Signature later = crash;
    later.rank = 3;
    later.address = 0x7f0087654321;
    later.stack.front().line = 14;
    CHECK(same_signature(crash, later));
    later.stack.front().function = "unpack";
    CHECK_FALSE(same_signature(crash, later));

    const auto with_message = [](FailureKind kind, const char* message) {
        return Signature{.kind = kind, .message = message};
    };
    using enum FailureKind;
    CHECK(same_signature(with_message(mpi_error, "no rank 5 at 0x7ffd12"),
                         with_message(mpi_error, "no rank 17 at 0x7ffeab")));
    CHECK_FALSE(
        same_signature(with_message(mpi_error, "no rank 5"), with_message(mpi_error, "no tag 5")));
    CHECK_FALSE(same_signature(with_message(assertion, "n > 1"), with_message(assertion, "n > 2")));
}

TEST_CASE("watch groups failures, each with its rate and Wilson interval") {
    const Sandbox sandbox;
    sandbox.write("job.sh",
                  "echo >>count; case $(wc -l <count) in 2) exit 4;; 3|5|8) exit 3;; esac");
    const Json result = json_from(sandbox, "mpirepro watch --json --runs 10 -- sh job.sh", 1);
    CHECK(result["runs"] == 10);
    CHECK(result["failed_runs"] == 4);
    CHECK(result["failure"]["exit_status"] == 3);
    REQUIRE(result["groups"].size() == 2);
    const Json& commonest = result["groups"][0];
    CHECK(commonest["rate"] == 0.3);
    CHECK(std::abs(commonest["interval"][0].get<double>() - 0.1078) < 1e-4);
    CHECK(std::abs(commonest["interval"][1].get<double>() - 0.6032) < 1e-4);
}

TEST_CASE("watch blames a helper's crash only if the command fails") {
    const Sandbox sandbox;
    CHECK(sandbox.run("mpirepro watch -- sh -c 'sh -c \"kill -SEGV \\$\\$\"; yes | head -1'")
              .status == 0);
    sandbox.write("crash.sh", "kill -SEGV $$");
    const auto failure_of = [&](const std::string& script) {
        return json_from(sandbox, "mpirepro watch --json -- sh -c " + shell_word(script),
                         1)["failure"];
    };
    CHECK(failure_of("sh crash.sh; exit 1")["signal"] == "SIGSEGV");
    CHECK(failure_of("sh -c 'sh crash.sh; true'; exit 5")["exit_status"] == 5);
    CHECK(sandbox.run("ls core*").status != 0);
}

TEST_CASE("every watched run gets the same standard input") {
    const Sandbox sandbox;
    REQUIRE(sandbox.run("seq 50000 | mpirepro watch --runs 3 -- sh -c 'wc -l >>seen'").status == 0);
    CHECK(sandbox.read("seen") == "50000\n50000\n50000\n");
    CHECK(sandbox.run("yes | mpirepro watch --runs 2 -- true").status == 0);
}

TEST_CASE("watch keeps the start and the end of a long output") {
    const WatchedRun run = watch_once({.command = {"sh", "-c", "seq 2000000; exit 9"}});
    CHECK(run.exit_status == 9);
    CHECK(run.output.starts_with("1\n2\n"));
    CHECK(run.output.ends_with("\n2000000\n"));
    CHECK(run.output.size() < 600'000);
}

TEST_CASE("no process outlives watch, however it ends") {
    const Sandbox sandbox;
    const std::string option = GENERATE("", "--no-trace");
    const std::string signal = GENERATE("INT", "KILL");
    CAPTURE(option, signal);
    sandbox.write("job.sh", "trap '' TERM INT HUP\n"
                            "setsid -f sh -c 'echo $$ >daemon; exec sleep 50'\n"
                            "echo $$ >command; exec sleep 50");
    // A shell starts a background command with SIGINT ignored.
    const CommandResult result = sandbox.run(fmt::format(R"(
        env --default-signal=INT mpirepro watch {} -- sh job.sh &
        until [ -s daemon ] && [ -s command ]; do sleep 0.02; done
        kill -{} $!; wait
        for try in $(seq 200); do
            [ -e /proc/$(cat daemon) ] || [ -e /proc/$(cat command) ] || exit 0
            sleep 0.05
        done
        exit 1)",
                                                         option, signal));
    CHECK(result.status == 0);
}

TEST_CASE("a timeout without samples is unknown") {
    const WatchedRun run =
        watch_once({.command = {"sleep", "50"}, .timeout_seconds = 0.05, .trace = false});
    CHECK(run.timed_out);
    CHECK(run.verdict == Verdict::unknown);
    CHECK(run.failures.empty());
}

TEST_CASE("watch and new --report refuse bad usage") {
    const Sandbox sandbox;
    sandbox.write("calm.txt", "All tests passed.\n");
    sandbox.write("script", "#!/no/such/interpreter\n");
    const auto [command, complaint] = GENERATE(table<std::string, std::string>({
        {"mpirepro watch", "no command"},
        {"mpirepro watch -- no-such-program", "no-such-program"},
        {"chmod +x script; mpirepro watch -- ./script", "cannot start ./script"},
        {"mpirepro watch --runs 0 -- true", "--runs"},
        {"mpirepro new calm --report calm.txt -- true", "no failure was recognised in calm.txt"},
        {"mpirepro new calm --report calm.txt", "after --"},
        {"mpirepro new calm", "--from FILE, or --report FILE"},
    }));
    const CommandResult result = sandbox.run(command);
    CAPTURE(command, result);
    CHECK(result.status == 2);
    CHECK(contains(result.err, complaint));
    CHECK_FALSE(std::filesystem::exists(sandbox.folder() / "repro/calm"));
}

} // namespace mpirepro::testing
