// A failure's life: explained, replayed, followed through code changes, and kept as a case.
#include "support.hpp"

namespace mpirepro::testing {
namespace {

std::string source_of(const std::string& name) {
    return text_of(source_folder / "fixtures/programs" / name);
}

std::string with_inserted(std::string source, const std::string& text, const std::string& before) {
    return source.insert(source.find(before), text);
}

// `command` starts with the verb.
Json answer_of(const Sandbox& sandbox, const std::string& command, int status) {
    const CommandResult result = sandbox.run("mpirepro --json " + command);
    CAPTURE(command, result);
    REQUIRE(result.status == status);
    return result.json();
}

std::string failing_schedule(const Sandbox& sandbox, int ranks) {
    return shell_word(
        answer_of(sandbox, fmt::format("explore -j1 -n {} -- ./app", ranks), 1)["schedule_file"]);
}

TEST_CASE("a replay after a code change is exact, or names the first step that differs") {
    const Sandbox sandbox;
    const std::string source = source_of("irecv_read_before_wait.c");
    sandbox.compile("app.c", source);
    const std::string file = failing_schedule(sandbox, 2);
    const Json first = answer_of(sandbox, "replay " + file, 1);

    sandbox.compile(
        "app.c", "#include <stdio.h>\n" + with_inserted(source, "puts(\"x\");", "MPI_Send"), "-O2");
    CHECK(answer_of(sandbox, "replay " + file, 1)["event_hash"] == first["event_hash"]);

    sandbox.compile("app.c", with_inserted(source, "MPI_Barrier(MPI_COMM_WORLD);", "MPI_Irecv"));
    const Json changed = answer_of(sandbox, "replay " + file, 125);
    CHECK(changed["failure"].is_null());
    CHECK(contains(changed["reason"].dump(), "at step "));
    CHECK(contains(changed["reason"].dump(), "MPI_Barrier"));
}

// One match order among 24 fails.
constexpr const char* rare_order = R"(
    #include <assert.h>
    #include <mpi.h>
    #include <stdio.h>
    int main(int argc, char** argv) {
        int rank, from, order = 0;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        if (rank != 0)
            MPI_Send(&rank, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
        for (int n = 0; rank == 0 && n < 4; n++) {
            MPI_Recv(&from, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            order = 10 * order + from;
        }
        assert(order != 3142);
        return MPI_Finalize();
    })";

TEST_CASE("a saved schedule leads to its failure after prints, new calls and optimisation") {
    const Sandbox sandbox;
    sandbox.compile("app.c", rare_order);
    const std::string file = failing_schedule(sandbox, 5);
    sandbox.compile(
        "app.c", with_inserted(rare_order, "printf(\"%f\\n\", MPI_Wtime());\n\n", "if (rank != 0)"),
        "-O2");
    CHECK(answer_of(sandbox, "explore -j1 --from " + file, 1)["schedules"] == 1);
}

TEST_CASE("a saved race is found again after prints and optimisation") {
    const Sandbox sandbox;
    const std::string source = source_of("counter_race.c");
    sandbox.compile("app.c", source, "--instrument");
    const std::string file = failing_schedule(sandbox, 1);
    sandbox.compile(
        "app.c", "#include <stdio.h>\n" + with_inserted(source, "puts(\"x\");\n", "for (int cell"),
        "--instrument -O2");
    const Json found = answer_of(sandbox, "explore -j1 --schedules 30 --from " + file, 1);
    CHECK(found["failure"]["kind"] == "assert");
}

TEST_CASE("a new case is red until the fix, wherever its repository is moved") {
    const Sandbox sandbox;
    const std::string source = source_of("eager_ring.c");
    sandbox.compile("project/app.c", source);
    REQUIRE(sandbox
                .run("cd project && git init -q && mpirepro explore -j1 -n 3 -- ./app;"
                     "mpirepro new ring --from mpirepro-out/*.schedule && rm -r mpirepro-out")
                .status == 0);
    CHECK(sandbox.run("cd project && mpirepro run -j1").status == 1);
    CHECK(
        sandbox.run("mv project 'moved away' && cd moved*/repro && mpirepro run -j1 ring").status ==
        1);
    sandbox.compile("moved away/app.c", source, "-DFIXED");
    const CommandResult fixed = sandbox.run("cd moved* && mpirepro run -j1 --json");
    CAPTURE(fixed);
    CHECK(fixed.status == 0);
    CHECK(fixed.json()["cases"][0]["fixed_passes"] == true);
}

TEST_CASE("explore --keep-going lists each distinct failure once") {
    const Sandbox sandbox;
    sandbox.compile("app.c",
                    with_inserted(rare_order, "assert(order % 10 != 2);", "assert(order !="));
    sandbox.compile("app.c", with_inserted(sandbox.read("app.c"), "assert(order % 10 != 1);",
                                           "assert(order %"));
    const Json found =
        answer_of(sandbox, "explore -j1 -n 5 --schedules 100 --keep-going -- ./app", 1);
    REQUIRE(found["failures"].size() == 2);
    CHECK(found["failures"][0]["message"] != found["failures"][1]["message"]);
    CHECK(found["schedule_files"].size() == 2);
}

TEST_CASE("explore --buffering pins every standard send") {
    const Sandbox sandbox;
    const std::string rest = " -j1 -n 3 --schedules 50 -- " + sample("eager_ring");
    CHECK(answer_of(sandbox, "explore --buffering always" + rest, 0)["schedules"] == 50);
    const Json never = answer_of(sandbox, "explore --buffering never" + rest, 1);
    CHECK(never["schedules"] == 1);
    answer_of(sandbox, "replay " + shell_word(never["schedule_file"]), 1);
}

TEST_CASE("the number of jobs does not change a result") {
    const Sandbox sandbox;
    for (const char* name : {"spin_flag_before_data", "lost_wakeup"}) {
        const std::string rest = " -n 2 --seed 2 -- " + sample(name);
        const Json alone = answer_of(sandbox, "explore -j1" + rest, 1);
        const Json together = answer_of(sandbox, "explore -j2" + rest, 1);
        for (const char* key : {"schedules", "event_hash", "decisions"})
            CHECK(alone[key] == together[key]);
    }
}

TEST_CASE("a deadlock is explained by its calls, its wait cycle and its unmatched messages") {
    const Json found = answer_of(Sandbox(), "explore -j1 -n 3 -- " + sample("eager_ring"), 1);
    CAPTURE(found);
    CHECK(found["wait_cycle"] == Json{0, 1, 2});
    REQUIRE(found["unmatched"].size() == 3);
    CHECK(contains(found["unmatched"][2].dump(), "rank 2's MPI_Send to 0, tag 4 (eager_ring.c:"));
    CHECK(contains(found["decisions"].dump(), "not buffered"));
    REQUIRE(found["threads"].size() == 3);
    for (const Json& thread : found["threads"]) {
        CHECK(thread["call"] == "MPI_Send");
        CHECK(contains(thread["stack"].dump(), "shift_edge"));
    }
}

TEST_CASE("a wildcard's explanation names the send that it matched and the other one") {
    const Json found =
        answer_of(Sandbox(), "explore -j1 -n 3 -- " + sample("probe_then_wildcard_recv"), 1);
    const std::string decisions = found["decisions"].dump();
    CAPTURE(decisions);
    CHECK(contains(decisions, "rank 1's MPI_Send"));
    CHECK(contains(decisions, "rank 2's MPI_Send"));
}

TEST_CASE("256 ranks deadlock in one merged row") {
    const CommandResult result =
        Sandbox().run("mpirepro explore -j1 -n 256 --buffering never -- " + sample("eager_ring"));
    CAPTURE(result);
    CHECK(result.status == 1);
    CHECK(contains(result.out, "ranks 0-255  MPI_Send to rank+1, tag 4"));
}

} // namespace
} // namespace mpirepro::testing
