// The tests of each case in repro/, which are found by listing that folder.
#include "subjects.hpp"

#include <mpirepro/catch.hpp>
#include <re2/re2.h>
#include <set>

namespace mpirepro::testing {
namespace {

constexpr int replays_of_a_case = 24;
constexpr std::uint64_t seeds_of_a_race = 20;
constexpr std::uint64_t schedules_to_find_a_race = 2'000;

std::vector<std::filesystem::path> case_folders() {
    std::vector<std::filesystem::path> folders;
    for (const auto& entry : std::filesystem::directory_iterator(source_folder / "repro"))
        if (entry.is_directory())
            folders.push_back(entry.path());
    std::ranges::sort(folders);
    return folders;
}

// From the running test's name, case/NAME/PART.
std::string case_under_test() {
    return std::filesystem::path(Catch::getResultCapture().getCurrentTestName())
        .parent_path()
        .filename();
}

Json listed_case(const Sandbox& sandbox) {
    const Json listed = json_from(sandbox, "mpirepro list --json", 0);
    for (const Json& entry : listed.at("cases"))
        if (entry.at("name") == case_under_test())
            return entry;
    throw std::runtime_error("mpirepro does not list " + case_under_test());
}

void test_defect_side() {
    const Sandbox sandbox;
    const api::Result found = api::run_case(
        case_under_test(),
        {.side = api::Side::defect, .seed = 1, .jobs = 1, .context = {sandbox.folder()}});
    REQUIRE_THAT(found, api::fails_as_reported());
    for (int replay = 0; replay < replays_of_a_case; ++replay) {
        const api::Result again = api::replay(found.schedule_file, {.context = {sandbox.folder()}});
        REQUIRE_THAT(again, api::fails_as_reported());
        REQUIRE(again.event_hash.value() == found.event_hash.value());
    }
}

// The schedule of a failure has to outlast the test, so it is saved in the build folder.
void test_fixed_side() {
    const api::Result result =
        api::run_case(case_under_test(), {.jobs = 1, .context = {build_folder}});
    REQUIRE_THAT(result, api::survives());
    CHECK(listed_case(Sandbox()).at("fixed_schedules") <= result.schedules);
}

std::uint64_t schedules_to_reproduce(const Sandbox& sandbox, std::uint64_t seed) {
    const std::string command =
        fmt::format("mpirepro run --defect --no-shrink --json --jobs 1 --seed {} {}", seed,
                    shell_word(case_under_test()));
    return json_from(sandbox, command, 0).at("cases").at(0).at("defect").at("schedules");
}

// The first schedule is the same for every seed, so only a race needs the others.
void test_search() {
    const Sandbox sandbox;
    std::vector<std::uint64_t> needed;
    for (std::uint64_t seed = 1; seed <= seeds_of_a_race && (seed == 1 || needed.front() > 1);
         ++seed)
        needed.push_back(schedules_to_reproduce(sandbox, seed));
    std::ranges::sort(needed);
    CAPTURE(needed);
    CHECK(needed.back() <= schedules_to_find_a_race);
    CHECK(listed_case(sandbox).at("fixed_schedules") >= 10 * needed[needed.size() / 2]);
}

void test_on_peer(const std::string& peer, const std::string& launcher_options) {
    const Sandbox sandbox;
    if (sandbox.run("command -v mpicc." + peer).status != 0) {
        WARN("Skipped: there is no mpicc." + peer);
        return;
    }
    const Json entry = listed_case(sandbox);
    std::string arguments;
    for (const Json& argument : entry.at("defect").at("arguments"))
        arguments += " " + shell_word(argument);
    const CommandResult result = sandbox.run(fmt::format(
        // A job of Open MPI's that ends removes the folder which another may be about to use.
        "export OMPI_MCA_orte_tmpdir_base=\"$PWD\"\n"
        "export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1\n"
        "mpicc.{0} -pthread {1}/program.c -o program && mpiexec.{0} {2} -n {3} ./program{4}",
        peer, shell_word(entry["folder"]), launcher_options, entry["ranks"].dump(), arguments));
    CAPTURE(result);
    CHECK(result.status == 0);
}

void test_on_open_mpi() {
    test_on_peer("openmpi", "--oversubscribe --mca pml ob1 --mca btl self,vader");
}

void test_on_mpich() {
    test_on_peer("mpich", "");
}

void register_case_test(const std::filesystem::path& folder, const char* part, void (*test)()) {
    const std::string name = fmt::format("case/{}/{}", folder.filename().string(), part);
    REGISTER_TEST_CASE(test, name, "[case]");
}

[[maybe_unused]] const bool case_tests_are_registered = [] {
    for (const std::filesystem::path& folder : case_folders()) {
        register_case_test(folder, "fixed", test_fixed_side);
        if (!std::filesystem::exists(folder / "defect.patch"))
            continue;
        register_case_test(folder, "defect", test_defect_side);
        register_case_test(folder, "search", test_search);
        register_case_test(folder, "open-mpi", test_on_open_mpi);
        register_case_test(folder, "mpich", test_on_mpich);
    }
    return true;
}();

TEST_CASE("a Put of bytes passes on the build that cannot rebuild datatypes") {
    const Sandbox sandbox;
    const auto explore_with = [&](api::Command command) {
        command.insert(command.begin(),
                       {"sh", "-c",
                        R"(LD_LIBRARY_PATH="$0:$LD_LIBRARY_PATH" exec "$0/program" "$@")",
                        build_folder / "lib/mpirepro/cases/rma-unlock-segfault"});
        return api::explore(
            command, {.ranks = 2, .schedules = 50, .jobs = 1, .context = {sandbox.folder()}});
    };
    CHECK_THAT(explore_with({}), api::fails_with({.address = 0x20}));
    const api::Result bytes = explore_with({"bytes"});
    CHECK_THAT(bytes, api::survives());
    CHECK(bytes.schedules == 50);
}

// Takes the place of a built case's case.toml, in a repro/ of the sandbox's own.
Json run_unlock_all_expecting(const std::string& failure, int status) {
    const Sandbox sandbox;
    const std::filesystem::path folder = "repro/unlock-all-hang";
    sandbox.write(folder / "defect.patch", text_of(source_folder / folder / "defect.patch"));
    sandbox.write(folder / "case.toml",
                  "format = 1\ntitle = 'a test'\nranks = 2\ndefect_schedules = 2\n" + failure);
    return json_from(sandbox, "mpirepro run --defect --json --jobs 1", status);
}

constexpr const char* stated_hang = R"([[failure]]
    kind = "hang"
    cause = "deadlock"
    stack = ["MPI_Win_unlock_all", "main"]
    because = "a test")";

TEST_CASE("a case without a report is reproduced only by the failure that it states") {
    const auto is_reproduced = [](const std::string& failure, int status) {
        return run_unlock_all_expecting(failure, status).at("cases").at(0).at("reproduced");
    };
    CHECK(is_reproduced(stated_hang, 0) == true);
    CHECK(is_reproduced(with_change(stated_hang, R"("MPI_Win_unlock_all", )", ""), 0) == true);
    for (const auto& [from, to] :
         {std::pair{"hang", "signal"}, std::pair{"deadlock", "livelock"},
          std::pair{"unlock_all", "lock_all"}, std::pair{R"([")", R"(["main", ")"}})
        CHECK(is_reproduced(with_change(stated_hang, from, to), 1) == false);
}

TEST_CASE("a case without a report must say what to expect, where and why") {
    const auto [from, to, cause] = GENERATE(table<std::string, std::string, std::string>(
        {{stated_hang, "", "`report` is missing, and no [[failure]]"},
         {"kind", "# kind", "`failure.kind` is missing"},
         {"hang", "hung", R"(must be "signal" or "assert")"},
         {"stack", "# stack", "must name at least one function"},
         {"because", "# because", "must say why"},
         {"cause", "crash = 1\ncause", "`failure.crash` is not a known key"}}));
    const Json refusal = run_unlock_all_expecting(with_change(stated_hang, from, to), 2);
    CAPTURE(refusal);
    CHECK(contains(refusal.at("error").get<std::string>(), cause));
}

TEST_CASE("a failure that a case only states is not shown as a report") {
    const Sandbox sandbox;
    const CommandResult result = sandbox.run("mpirepro run --defect --jobs 1 unlock-all-hang");
    CAPTURE(result);
    CHECK(contains(result.out, "MPI_Win_unlock_all"));
    CHECK_FALSE(contains(result.out, "reported"));
    const Json listed = json_from(sandbox, "mpirepro list --json", 0);
    for (const Json& entry : listed.at("cases"))
        CHECK(entry.at("reported").is_null() !=
              contains(text_of(std::filesystem::path(entry.at("folder")) / "case.toml"),
                       "\nreport = "));
}

TEST_CASE("a failure that is not shrunk keeps its decisions, and still replays") {
    const Sandbox sandbox;
    const auto found_with = [&](const std::string& option) {
        return json_from(sandbox, "mpirepro run --defect --json -j 1 fastbox-null-deref " + option,
                         0)
            .at("cases")
            .at(0);
    };
    const Json whole = found_with("--no-shrink");
    const Json shrunk = found_with("");
    CHECK(whole.at("defect").at("schedules") == shrunk.at("defect").at("schedules"));
    CHECK(whole.at("decisions").size() > shrunk.at("decisions").size());
    const Json again =
        json_from(sandbox, "mpirepro replay --json " + shell_word(whole.at("schedule_file")), 1);
    CHECK(again.at("event_hash") == whole.at("event_hash"));
}

// The names of the cases, and of the functions inside minimpi that their failures lie in. Those
// of one plain word, such as `progress`, are English too, so they count only with their scope.
std::set<std::string> hints_for_a_search() {
    std::set<std::string> hints{"fastbox", "Fastbox", "inbox", "Inbox", "Lifo", "FreeList"};
    for (const std::filesystem::path& folder : case_folders()) {
        hints.insert(folder.filename());
        const std::string text = text_of(folder / "case.toml");
        re2::StringPiece rest = text;
        for (std::string scope, name;
             RE2::FindAndConsume(&rest, R"re("(?:\w+::)*?(\w+::)(\w+)")re", &scope, &name);)
            hints.insert(contains(name, "_") ? name : scope + name);
    }
    return hints;
}

TEST_CASE("no strategy and nothing in the agent names a case or a function of minimpi") {
    const std::set<std::string> hints = hints_for_a_search();
    REQUIRE(hints.contains("poll_active_fastboxes"));
    for (const char* part : {"harness/strategy", "harness/agent"})
        for (const auto& file :
             std::filesystem::recursive_directory_iterator(source_folder / part)) {
            const std::string text = file.is_regular_file() ? text_of(file) : "";
            for (const std::string& hint : hints)
                if (contains(text, hint))
                    FAIL_CHECK(file.path().string() + " names " + hint);
        }
}

} // namespace
} // namespace mpirepro::testing
