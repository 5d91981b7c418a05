// The misuse checks, through the scenarios of fixtures/misuse/, and --allow.
#include "control/misuse.hpp"
#include "support.hpp"

#include <algorithm>
#include <set>

namespace {

using namespace mpirepro::testing;

struct Scenario {
    std::string program;
    std::string name;
    std::string check;
    int ranks = 0;
    std::set<int> blamed_lines;

    std::string explore(std::string_view form, std::string_view options) const {
        return fmt::format("mpirepro explore --jobs 1 -n {} {} -- {} {} {}", ranks, options,
                           sample("misuse-" + program), name, form);
    }
};

std::vector<Scenario> list_scenarios() {
    std::vector<Scenario> scenarios;
    for (const auto& entry :
         std::filesystem::directory_iterator(source_folder / "fixtures/misuse")) {
        if (entry.path().extension() != ".c")
            continue;
        std::istringstream source(text_of(entry));
        int number = 1;
        for (std::string line; std::getline(source, line); ++number) {
            if (line.ends_with("// blamed"))
                scenarios.back().blamed_lines.insert(number);
            if (!line.starts_with("SCENARIO("))
                continue;
            std::ranges::replace_if(
                line, [](char letter) { return contains("(,\")", {&letter, 1}); }, ' ');
            Scenario& scenario = scenarios.emplace_back(Scenario{entry.path().stem()});
            std::istringstream(line) >> line >> scenario.name >> scenario.check >> scenario.ranks;
        }
    }
    return scenarios;
}

Scenario scenario_named(std::string_view name) {
    const std::vector<Scenario> scenarios = list_scenarios();
    const auto found = std::ranges::find(scenarios, name, &Scenario::name);
    REQUIRE(found != scenarios.end());
    return *found;
}

std::set<int> lines_in(const Json& misuse) {
    std::set<int> lines;
    for (const Json& call : misuse.at("calls"))
        if (!call.at("file").get<std::string>().ends_with("scenario.h"))
            lines.insert(call.at("line").get<int>());
    return lines;
}

} // namespace

TEST_CASE("each check has a scenario, and a row in the manual") {
    const std::vector<Scenario> scenarios = list_scenarios();
    const std::string manual = text_of(source_folder / "docs/checks.md");
    for (const std::string_view check : minimpi::control::check_names) {
        CAPTURE(check);
        CHECK(std::ranges::count(scenarios, check, &Scenario::check) > 0);
        CHECK(contains(manual, fmt::format("| `{}` |", check)));
    }
}

TEST_CASE("each misuse is named, with the lines of both sides") {
    const Sandbox sandbox;
    for (const Scenario& scenario : list_scenarios()) {
        const auto result = sandbox.run(scenario.explore("faulty", "--json --schedules 40"));
        CAPTURE(scenario.name, result);
        const Json report = result.json();
        const bool is_warning = scenario.check == "handle-leak";
        CHECK(result.status == (is_warning ? 0 : 1));
        CHECK(report["warnings"].size() == (is_warning ? 1 : 0));
        const Json misuse = is_warning ? report["warnings"][0] : report["failure"];
        if (misuse.is_null())
            continue;
        CHECK((is_warning || misuse["kind"] == "mpi-error"));
        CHECK(misuse["check"] == scenario.check);
        CHECK(lines_in(misuse) == scenario.blamed_lines);
    }
}

TEST_CASE("the correct form of a misuse is not accused") {
    const Sandbox sandbox;
    for (const Scenario& scenario : list_scenarios()) {
        const auto result = sandbox.run(scenario.explore("correct", "--json --schedules 25"));
        CAPTURE(scenario.name, result);
        CHECK(result.status == 0);
        CHECK(result.json()["warnings"].empty());
    }
}

TEST_CASE("a misuse is allowed by name, or by the line of either side") {
    const Sandbox sandbox;
    const Scenario scenario = scenario_named("integers_as_reals");
    const auto explore = [&](const std::string& allowance) {
        return sandbox.run(scenario.explore("faulty", "--json --schedules 5 --allow " + allowance));
    };
    const int send = *scenario.blamed_lines.begin();
    const int receive = *scenario.blamed_lines.rbegin();
    for (const std::string& allowance :
         {std::string("type-mismatch --allow ready-send"),
          fmt::format("type-mismatch@messages.c:{}", send),
          fmt::format("type-mismatch@misuse/messages.c:{}", receive)}) {
        const auto result = explore(allowance);
        CAPTURE(allowance, result);
        CHECK(result.status == 0);
        REQUIRE(result.json()["warnings"].size() == 1);
        CHECK(lines_in(result.json()["warnings"][0]) == scenario.blamed_lines);
    }
    for (const std::string& allowance : {fmt::format("type-mismatch@messages.c:{}", send + 1),
                                         fmt::format("type-mismatch@ages.c:{}", send),
                                         fmt::format("ready-send@messages.c:{}", send)}) {
        CAPTURE(allowance);
        CHECK(explore(allowance).status == 1);
    }
}

TEST_CASE("a bad allowance is a usage error") {
    const Sandbox sandbox;
    const auto unknown = sandbox.run("mpirepro explore -n 1 --allow everything -- true");
    CHECK(unknown.status == 2);
    for (const std::string_view check : minimpi::control::check_names)
        CHECK(contains(unknown.err, check));
    for (const char* place : {"", "a.c", "a.c:", ":3", "a.c:0", "a.c:3x"}) {
        const auto result =
            sandbox.run(fmt::format("mpirepro explore -n 1 --allow truncation@{} -- true", place));
        CAPTURE(place, result);
        CHECK(result.status == 2);
        CHECK(contains(result.err, "names no source line"));
    }
}

TEST_CASE("an allowed overlap is not reported again as a changed buffer") {
    const auto result =
        Sandbox().run(scenario_named("collective_into_pending_receive")
                          .explore("faulty", "--schedules 25 --allow buffer-overlap"));
    CAPTURE(result);
    CHECK(result.status == 0);
    CHECK(contains(result.out, "WARNING  buffer-overlap"));
}

TEST_CASE("the printed option gets past a misuse, and schedules and cases remember it") {
    const Sandbox sandbox;
    const auto explore = [&](std::string_view options) {
        return sandbox.run(fmt::format("mpirepro explore --jobs 1 -n 3 {} -- {}", options,
                                       sample("isend_buffer_reuse")));
    };
    const std::string accused = explore("").out;
    const std::size_t option = accused.find("--allow buffer-modified@isend_buffer_reuse.c:");
    REQUIRE(option != std::string::npos);
    const Json found =
        explore("--json " + accused.substr(option, accused.find('\n', option) - option)).json();
    REQUIRE(found["failure"]["kind"] == "assert");

    const std::string file = shell_word(found["schedule_file"]);
    const Json replayed = sandbox.run("mpirepro replay --json " + file).json();
    CHECK(replayed["failure"]["kind"] == "assert");
    CHECK(replayed["event_hash"] == found["event_hash"]);
    REQUIRE(sandbox.run("mpirepro new reuse --from " + file).status == 0);
    const Json kept = sandbox.run("mpirepro run --json --jobs 1 reuse").json();
    CHECK(kept["cases"][0]["failure"]["kind"] == "assert");
    CHECK(contains(sandbox.read("repro/reuse/case.toml"), "buffer-modified@isend_buffer_reuse.c:"));
}

// With work that grew as the square of their number, the sandbox's time would run out.
TEST_CASE("the checks keep up with 100,000 pending requests") {
    const Sandbox sandbox;
    sandbox.compile("many.c", R"(
        #include <mpi.h>
        enum { COUNT = 50000 };
        static int grid[2][COUNT + 1];
        static MPI_Request requests[2 * COUNT];
        int main(void) {
            MPI_Datatype column;
            MPI_Init(0, 0);
            MPI_Type_vector(2, 1, COUNT + 1, MPI_INT, &column);
            MPI_Type_commit(&column);
            for (int i = 0; i < COUNT; i++) {
                MPI_Isend(&grid[0][0], 1, column, 0, 0, MPI_COMM_WORLD, &requests[2 * i]);
                MPI_Irecv(&grid[0][i + 1], 1, column, 0, 0, MPI_COMM_WORLD, &requests[2 * i + 1]);
            }
            MPI_Waitall(2 * COUNT, requests, MPI_STATUSES_IGNORE);
            MPI_Type_free(&column);
            return MPI_Finalize();
        })");
    const auto result =
        sandbox.run("mpirepro explore --jobs 1 -n 1 --schedules 1 --timeout 20 -- ./many");
    CAPTURE(result);
    CHECK(result.status == 0);
}
