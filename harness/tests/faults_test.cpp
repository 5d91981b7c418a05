// What a kill from outside, or a lack of something, does is never laid at the program's door.
#include "subjects.hpp"

#include <csignal>

namespace mpirepro::testing {
namespace {

// Rank 1 has the shell run $2, with its own real id in $RANK. With $1 set to "wait", it does so
// while rank 0 waits, and $RANK is that one's.
constexpr const char* victim_source = R"(
    #include <mpi.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int main(int count, char** words) {
        int rank, id = syscall(SYS_getpid);
        char command[4096];
        MPI_Init(&count, &words);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Bcast(&id, 1, MPI_INT, words[1][0] == 'w' ? 0 : 1, MPI_COMM_WORLD);
        snprintf(command, sizeof command, "RANK=%d; %s", id, words[2]);
        if (rank == 1 && system(command) != 0)
            return 1;
        MPI_Barrier(MPI_COMM_WORLD);
        return MPI_Finalize();
    })";

void check_cannot_tell(const Sandbox& sandbox, const std::string& command, const char* cause) {
    const std::string reason = json_from(sandbox, command, 125).at("reason");
    CAPTURE(command, reason);
    CHECK(contains(reason, cause));
}

bool has_namespaces() {
    if (Sandbox().run("unshare --map-root-user --mount-proc --pid --fork true").status == 0)
        return true;
    WARN("Skipped: this system gives us no namespaces");
    return false;
}

TEST_CASE("faults: a run whose rank is killed is made again, and no kill is a failure") {
    const Sandbox sandbox;
    sandbox.compile("victim.c", victim_source);
    const std::string explore =
        "mpirepro explore --json --in-place -n 2 --schedules 2 -- ./victim ";
    for (const char* state : {"run", "wait"})
        for (const char* signal : {"KILL", "TERM", "SEGV"}) {
            const std::string once = fmt::format(
                "{} 'test -e struck || {{ : >struck; kill -{} $RANK; }}'", state, signal);
            json_from(sandbox, fmt::format("rm -f struck; {}{}", explore, once), 0);
            CHECK(std::filesystem::exists(sandbox.folder() / "struck"));
        }
    check_cannot_tell(sandbox, explore + "run 'kill -KILL $RANK'", "memory runs out");
    check_cannot_tell(sandbox, explore + "wait 'kill -KILL $RANK'", "rank 0 was killed");
    CHECK(json_from(sandbox, explore + "run 'kill -TERM $RANK'", 1)["failure"]["signal"] ==
          "SIGTERM");
    check_cannot_tell(sandbox,
                      "mpirepro explore --json -n 2 --check 'sh -c \"kill -9 \\$\\$\"; exit' -- "
                      "./victim run true",
                      "no answer");

    for (const std::string watch : {"mpirepro watch --json", "mpirepro watch --json --no-trace"}) {
        const std::string job = watch + " -- mpiexec.minimpi -n 2 ./victim ";
        check_cannot_tell(sandbox, job + "wait 'kill -KILL $RANK'", "killed by SIGKILL");
        check_cannot_tell(sandbox, job + "run 'kill $(cut -d\" \" -f4 /proc/$RANK/stat); sleep 9'",
                          "killed by SIGTERM");
    }
    check_cannot_tell(sandbox,
                      "mpirepro watch --json -- sh -c 'mpiexec.minimpi -n 3 \"$0\" killed; true' " +
                          subject("misbehaving"),
                      "rank 1 was killed by SIGKILL");
}

TEST_CASE("faults: a program that runs out of something is neither accused nor passed") {
    const Sandbox sandbox;
    const std::string explore =
        "mpirepro explore --json -j 1 -n 2 --schedules 3 -- " + subject("needy");
    json_from(sandbox, explore, 0);
    // The first is too low for the harness, unless it lifts its own limit.
    for (const char* limit : {"ulimit -Sn 14; ", "ulimit -n 40; "})
        check_cannot_tell(sandbox, limit + explore, "(ulimit -n)");
    const std::string wrapped = "mpirepro explore --json -j 1 -n 2 --schedules 3 -- prlimit ";
    check_cannot_tell(sandbox, wrapped + "--data=200000000 " + subject("needy"), "(ulimit -v");
    check_cannot_tell(sandbox, wrapped + "--data=200000000 --stack=400000000 " + subject("needy"),
                      "memory and processes");
    // A limit that is not reached hides nothing.
    CHECK(json_from(sandbox, wrapped + "--data=2000000000 " + subject("needy") + " crash",
                    1)["failure"]["signal"] == "SIGABRT");
}

TEST_CASE("faults: output that had no room does not pass a check") {
    if (has_namespaces())
        check_cannot_tell(Sandbox(),
                          R"(mkdir small && unshare --map-root-user --mount sh -c '
                             mount -t tmpfs -o size=32k none small && TMPDIR=small exec "$@"' - \
                             mpirepro explore --json -j 1 -n 2 --check '! grep complete' -- )" +
                              subject("needy"),
                          "TMPDIR");
}

TEST_CASE("faults: a verb that is killed as it names a file leaves no draft") {
    const Sandbox sandbox;
    const std::string schedule = shell_word(
        json_from(sandbox, "mpirepro explore --json -n 3 --out saved -- " + sample("eager_ring"),
                  1)["schedule_file"]);
    for (const std::string& verb :
         {"replay " + schedule, "new kept --from " + schedule, std::string("watch -- true"),
          std::string("report saved --html pages/page.html"),
          std::string("report saved --extract schedules")}) {
        const CommandResult result =
            sandbox.run(fmt::format("{} rename mpirepro {} >/dev/null; echo $?\n"
                                    "for try in $(seq 300); do find . -name '.draft-*' | grep -q . "
                                    "|| break; sleep 0.1; done\n"
                                    "find . -name '.draft-*' -o -name kept",
                                    subject("refusing"), verb));
        CAPTURE(verb, result);
        CHECK(result.out == fmt::format("{}\n", 128 + SIGSYS));
    }
}

TEST_CASE("faults: a bisection trusts nothing that a killed build has left") {
    const Sandbox sandbox;
    // Like make, the build takes a file that is there for a finished one.
    sandbox.write("build", R"sh(program=program-$(cat status)
        if [ ! -e "$program" ] && [ "$program" = program-0 ] && mkdir "$STRUCK"; then
            echo 'exit 3' >"$program"
            kill -KILL $(eval "echo $VICTIM")
            sleep 9
        fi
        [ -e "$program" ] || echo "exit $(cat status)" >"$program"
        cp "$program" program)sh");
    const std::string history = R"(git init -q history && cd history && cp ../build . &&
        for status in 0 0 0 3 3; do
            echo $status >status && git add . &&
            git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m step
        done && git rev-parse HEAD~)";
    const std::string guilty = sandbox.run(history).out.substr(0, 40);
    const std::string bisect =
        R"(cd history; XDG_CACHE_HOME="$OLDPWD/cache" STRUCK="$OLDPWD/struck" mpirepro bisect --json \
           --good HEAD~4 --bad HEAD --build '. ./build' -- sh program)";
    CHECK(json_from(sandbox, "export VICTIM='$$'; " + bisect, 0)["commit"] == guilty);
    CHECK(sandbox.run("rmdir struck; export VICTIM='$PPID'; " + bisect).status == 128 + SIGKILL);
    CHECK(json_from(sandbox, bisect, 0)["commit"] == guilty);
    CHECK(std::filesystem::is_empty(sandbox.folder() / "cache/mpirepro"));
}

TEST_CASE("faults: a slice of measure-faults ends well") {
    if (!has_namespaces())
        return;
    const CommandResult result =
        Sandbox().run(shell_word(source_folder / "scripts/measure-faults") +
                      R"( --build "$BUILD" --kills 12 --every 20)");
    CAPTURE(result);
    CHECK(result.status == 0);
    CHECK(contains(result.out, "| crowd |"));
}

} // namespace
} // namespace mpirepro::testing
