// What a run writes stays private, and what cannot stay private is refused or named.
#include "files_support.hpp"

namespace mpirepro::testing {
namespace {

// Any write, even of the same bytes, changes an inode's time.
std::string state_of(const Sandbox& box, const std::string& folder) {
    return box.run("find " + folder + " -printf '%p %i %m %s %C@\\n' | sort").out;
}

} // namespace

TEST_CASE("files: a run sees its changes as if they were real, without privileges") {
    const FilesSandbox box;
    box.build("shell.c");
    box.build("restricted.c");
    box.write("changes.sh", FilesSandbox::fixture("changes.sh"));
    box.run("mkdir real && cd real && sh ../changes.sh prepare && cd work && "
            "TMPDIR=.. ../../restricted sh ../../changes.sh >../../expected; chmod -R u+w .");
    REQUIRE(contains(box.read("expected"), "./forest/leaf:through"));
    REQUIRE(contains(box.read("expected"), "read_only: Permission denied"));

    box.run("sh changes.sh prepare");
    const std::string before = state_of(box, "work");
    const Json result = box.search(0, "cd work && RUNS=2 LAUNCHER=../restricted explore -n 1 "
                                      "--check 'diff - ../expected && test -f moved' "
                                      "-- ../shell 'sh ../changes.sh'");
    CHECK(result["schedules"] == 2);
    CHECK(result["writes_elsewhere"].empty());
    CHECK(state_of(box, "work") == before);
    box.run("chmod -R u+w work");
}

TEST_CASE("files: ranks see each other's writes, even through a descriptor opened earlier") {
    const FilesSandbox box;
    box.build("writers.cpp");
    box.write("work/data", "0");
    const std::string before = state_of(box, "work");
    box.expect_pass("cd work && RUNS=20 JOBS=2 explore -n 2 -- ../writers");
    CHECK(state_of(box, "work") == before);
}

TEST_CASE("files: the working directory may be the root, or hold the temporary folder") {
    const FilesSandbox box;
    box.build("shell.c");
    box.write("work/data", "old\n");
    box.expect_pass(R"(export HERE="$PWD"; cd / && explore -n 2 -- "$HERE/shell" \
        'echo new >>"$HERE/work/data"' 'test $(wc -l <"$HERE/work/data") = 2')");
    box.expect_pass(R"(cd work && TMPDIR="$PWD" explore -n 2 -- ../shell \
        'mkdir "$TMPDIR/once" && rm data' 'test -d "$TMPDIR/once" && ! test -e data')");
    CHECK(box.run("ls -A work; cat work/data").out == "data\nold\n");
}

TEST_CASE("files: replay and run keep writes private too") {
    const FilesSandbox box;
    box.build("shell.c");
    box.write("data", "old");
    const std::string schedule =
        box.search(1, "explore -n 1 -- ./shell 'echo new >data; false'")["schedule_file"];
    box.search(1, "mpirepro replay --json " + shell_word(schedule));
    box.search(1, "mpirepro new kept --from " + shell_word(schedule) +
                      " >/dev/null && mpirepro run --json --jobs 1 repro/kept");
    CHECK(box.read("data") == "old");
}

TEST_CASE("files: what cannot be kept private gives no verdict, and harms nothing") {
    const FilesSandbox box;
    box.build("shell.c");
    box.write("precious", "kept");
    box.write("work/data", "old");
    const std::string before = state_of(box, "work precious");
    box.expect_unknown("cd work && explore -n 1 -- ../shell 'mv ../precious .'", "--in-place");
    box.expect_unknown("cd work && explore -n 1 -- ../shell 'mkfifo pipe; true'", "$TMPDIR");
    box.expect_unknown("cd work && explore -n 1 --check 'mkfifo pipe' -- ../shell", "$TMPDIR");
    box.build("restricted.c", "-DNO_SECCOMP");
    const std::string without_seccomp = "cd work && LAUNCHER=../restricted JOBS=2 explore -n 1 ";
    const std::string program = R"(-- ../shell 'mkdir "$TMPDIR/once" && printf + >>data')";
    box.expect_unknown(without_seccomp + program, "--in-place");
    CHECK(state_of(box, "work precious") == before);

    box.expect_pass(without_seccomp + "--in-place " + program);
    CHECK(box.read("work/data") == "old++++");
}

TEST_CASE("files: writes elsewhere are real and named, and runs then go one at a time") {
    const FilesSandbox box;
    box.build("shell.c");
    box.run("mkdir work && ln -s ../log work/link");
    const Json result = box.search(0, "cd work && RUNS=12 JOBS=3 explore -n 2 -- ../shell "
                                      "'mkdir ../lock && printf + >>link 2>/dev/null' "
                                      "'sleep 0.01; rmdir ../lock'");
    const std::filesystem::path folder = std::filesystem::canonical(box.folder());
    CHECK(result["writes_elsewhere"] == Json{folder / "lock", folder / "log"});
    CHECK(box.read("log") == std::string(12, '+'));
    const auto text = box.run("cd work; mpirepro explore -n 1 --schedules 1 -- ../shell ':>link'");
    CHECK(contains(text.out, (folder / "log").string()));
}

TEST_CASE("files: no process outlives its run") {
    const FilesSandbox box;
    box.build("shell.c");
    box.write("work/data", "");
    // A descriptor that is left open keeps the lock.
    const std::string leave = "exec 5<../shell.c; flock -n 5 && { setsid sleep 30 & }";
    box.expect_pass("cd work && explore -n 1 -- ../shell '" + leave + "'");
    box.search(1, "cd work && explore -n 1 -- ../shell '" + leave + "; false'");
    box.expect_pass("cd work && explore -n 1 --check 'exec 5<../shell.c; flock -w 5 5 && "
                    "{ sleep 30 & }' -- ../shell");
    CHECK(box.run("flock -w 5 shell.c true").status == 0);
}

TEST_CASE("files: what a wrapper prepared is there for every run") {
    const FilesSandbox box;
    box.build("shell.c");
    box.write("work/in", "input\n");
    box.write("work/out", "precious");
    box.write_script("work/my wrapper", R"sh(
        printf + >>../starts
        mkdir -p 'run here' && cd 'run here' && cp ../../shell app || exit
        echo one >appended; echo two >moved; echo three >"$TMPDIR/seed"
        exec ./app 'test "$(cat - appended moved "$TMPDIR/seed" | xargs)" = "input one two three" &&
                    echo more >>appended && mv moved away && rm "$TMPDIR/seed" && echo first' \
                   cat <../in >../out)sh");
    const std::string before = state_of(box, "work");
    box.expect_pass(R"sh(cd work && explore -n 2 --check 'test "$(xargs <out)" = "first input"' \
                         -- './my wrapper')sh");
    CHECK(box.read("starts") == "+");
    CHECK(state_of(box, "work") == before);
}

TEST_CASE("files: a process id seeds the same numbers in each run, and still names the process") {
    const FilesSandbox box;
    box.build("process_id.c");
    const Json found = box.search(1, "mkdir work && cd work && explore -n 2 -- ../process_id");
    CAPTURE(found);
    REQUIRE(found["failure"]["exit_status"] == 3);
    const Json replayed = box.search(1, "cd work && mpirepro replay --json ../results/*.schedule");
    CHECK(replayed["stdout"] == found["stdout"]);
    CHECK(box.run("ls left-behind*").status != 0);
}

} // namespace mpirepro::testing
