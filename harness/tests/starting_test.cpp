// How a program is started, fed and judged, and what is said of one that cannot be controlled.
#include "files_support.hpp"

namespace mpirepro::testing {

TEST_CASE("starting: every run gets the same standard input") {
    const FilesSandbox box;
    box.build("reader.c");
    box.build("shell.c");
    box.write("in", "one\ntwo\n");
    const std::string checked = "explore -n 2 --check 'cmp - in' -- ";
    box.expect_pass("JOBS=2 " + checked + "./reader <in");
    box.expect_pass("cat in | " + checked + "./reader");
    for (const char* how : {"read", "poll", "select"})
        box.expect_pass("(sleep 0.1; echo one; sleep 0.1; echo two) | " + checked + "./reader " +
                        how);
    box.expect_pass("cat in | " + checked + "./shell 'cat /dev/stdin' cat");
    box.expect_pass("cat in | " + checked + "sh -c 'cat | ./reader'");
    box.expect_pass("(echo 0; cat in) | " + checked + "sh -c 'read -r first; exec ./reader'");
    box.expect_pass(checked + "sh -c 'exec ./reader <<END\none\ntwo\nEND\n'");

    const auto typed = box.run("script -qec \"mpirepro explore --schedules 3 -j 1 -n 2 "
                               "--check 'cmp - in' -- ./reader\" /dev/null <in");
    CAPTURE(typed);
    CHECK(typed.status == 0);
    CHECK(contains(typed.out, "Ctrl-D"));
}

TEST_CASE("starting: input that the program never reads is neither awaited nor taken") {
    const FilesSandbox box;
    box.expect_pass("mkfifo pipe && exec 5<>pipe && echo kept >&5 && explore -n 3 -- " +
                    sample("eager_ring-fixed") + " <&5 && read -r line <&5 && test $line = kept");
}

TEST_CASE("starting: a schedule holds the input but no environment, and is never overwritten") {
    const FilesSandbox box;
    box.build("reader.c");
    const std::string first = box.search(
        1, "echo 'first!' | SOME_SETTING=c0nf1dential explore -n 2 -- ./reader")["schedule_file"];
    const std::string saved = box.read(first);
    CHECK(!contains(saved, "c0nf1dential"));
    CHECK(!contains(saved, "SOME_SETTING"));
    CHECK(box.search(1, "echo 'second!' | explore -n 2 -- ./reader")["schedule_file"] != first);
    CHECK(box.read(first) == saved);
    CHECK(box.search(1, "mpirepro replay --json " + shell_word(first))["stdout"] == "first!\n");
}

TEST_CASE("starting: a wrapper script works") {
    const FilesSandbox box;
    box.run("mkdir 'my bin' && cp " + sample("eager_ring") + " 'my bin/my app'");
    for (const char* body : {R"(exec 'my bin/my app')", R"('my bin/my app'; echo done)",
                             R"sh(cd "$(dirname "$0")" && exec './my app')sh",
                             R"(timeout 50 env A=1 'my bin/my app' | tee log)"}) {
        box.write_script("my bin/start it", body);
        const Json found = box.search(1, "RUNS=100 explore -n 3 -- 'my bin/start it'");
        CHECK(found["failure"]["cause"] == "deadlock");
        box.search(1, "mpirepro replay --json " + shell_word(found["schedule_file"]));
    }
    box.expect_unknown("explore -n 3 --check true -- 'my bin/start it'", "into --check");
}

TEST_CASE("starting: --check sees a run's output and files, and --expect-exit its status") {
    const FilesSandbox box;
    box.build("shell.c");
    box.build("reader.c");
    const std::string program = " -- ./shell 'echo out; echo err >&2; echo file >>result'";
    box.expect_pass(R"sh(explore -n 2 --check 'test "$(cat - "$MPIREPRO_STDOUT" "$MPIREPRO_STDERR" \
        result | xargs)" = "out out err file" && echo checked >>result')sh" +
                    program);
    CHECK(box.search(1, "explore -n 2 --check 'grep wanted result'" + program)["failure"]["kind"] ==
          "check");
    box.expect_unknown("explore -n 2 --check ./absent" + program, "no answer");
    CHECK(!std::filesystem::exists(box.folder() / "result"));

    box.expect_pass("echo ! | explore -n 1 --expect-exit 4 -- ./reader");
    CHECK(box.search(1, "explore -n 1 --expect-exit 4 -- ./reader")["failure"]["kind"] == "exit");
}

TEST_CASE("starting: a program with another MPI never passes") {
    const FilesSandbox box;
    box.write("solver.c", "int MPI_Finalize(void);\nint solve(void) { return MPI_Finalize(); }");
    box.write("main.c", "int solve(void);\nint main(void) { return solve(); }");
    // The first only bears the name of an MPI, for machines that have none.
    box.write("named.c", "int MPI_Finalize(void) { return 0; }");
    box.write_script("mpicc.named", R"(exec cc "$@" "$PWD/libmpi.so.12")");
    REQUIRE(box.run("cc -shared -fPIC named.c -o libmpi.so.12").status == 0);
    for (const std::string compiler : {"./mpicc.named", "mpicc.mpich", "mpicc.openmpi"}) {
        if (box.run("command -v " + compiler).status != 0)
            continue;
        CAPTURE(compiler);
        REQUIRE(box.run(fmt::format(R"({0} main.c solver.c -o direct &&
            {0} -shared -fPIC solver.c -o libsolver.so &&
            mpicc.minimpi main.c "$PWD/libsolver.so" -o indirect)",
                                    compiler))
                    .status == 0);
        box.expect_unknown("explore -n 2 -- ./direct", "loads another MPI");
        box.expect_unknown("explore -n 2 -- ./indirect", "loads another MPI");
    }
}

TEST_CASE("starting: a program that does not come under control never passes") {
    const FilesSandbox box;
    box.compile("idle.c", "#include <mpi.h>\nint main(int count, char** words) {"
                          "return count > 1 ? MPI_Init(&count, &words) : 0; }");
    box.write("plain.c", "int main(void) { return 0; }");
    REQUIRE(box.run("cc -static plain.c -o static").status == 0);
    box.expect_unknown("explore -n 2 -- ./static", "without -static");
    box.expect_unknown("explore -n 2 -- sh -c ./static", "mpicc.minimpi");
    box.expect_unknown("explore -n 2 -- true", "mpicc.minimpi");
    box.expect_unknown("explore -n 2 -- ./idle", "MPI_Init");
    for (const std::string launcher : {"mpiexec.minimpi", "mpiexec.mpich", "mpirun.openmpi"})
        if (box.run("command -v " + launcher).status == 0)
            box.expect_unknown("explore -n 2 -- " + launcher + " -n 2 " + sample("eager_ring"),
                               "Leave that out");
    const std::string error = box.search(2, "explore -n 2 -- ./absent")["error"];
    CHECK(contains(error, "there is no program ./absent"));
}

TEST_CASE("starting: a program that blocks beyond the scheduler's reach never passes") {
    const FilesSandbox box;
    box.compile("blocker.c", R"(
        #include <mpi.h>
        #include <pthread.h>
        #include <unistd.h>
        static volatile int flag;
        static void* raise_flag(void* unused) { flag = 1; return unused; }
        int main(int count, char** words) {
            int ends[2];
            pthread_t thread;
            MPI_Init(&count, &words);
            if (count > 1)
                return pipe(ends) + read(ends[0], ends, 1);
            pthread_create(&thread, 0, raise_flag, 0);
            while (!flag) {}
            return MPI_Finalize();
        })");
    box.expect_unknown("explore -n 1 --stall 0.4 -- ./blocker pipe", "wait through MPI");
    box.expect_unknown("explore -n 1 --stall 0.4 -- sh -c 'sleep 30 | ./blocker'", "does not end");
    box.expect_unknown("explore -n 1 --stall 0.4 -- ./blocker", "--instrument");
}

} // namespace mpirepro::testing
