// --shard: the parts of a search add up to the whole, and `report` notices when they do not.
#include "explore/portfolio.hpp"
#include "explore/search.hpp"
#include "subjects.hpp"

namespace mpirepro::testing {
namespace {

// Strategy, seed and event hash, by the run's number in the whole search.
using RunsMade = std::map<std::uint64_t, std::tuple<StrategyKind, std::uint64_t, std::uint64_t>>;

struct RecordingPortfolio : Portfolio {
    using Portfolio::Portfolio;

    void learn(const RunRequest& request, const RunResult& result) override {
        Portfolio::learn(request, result);
        made[number_of_last(0)] = {request.recipe.kind, request.recipe.seed, result.outcome.hash};
    }

    RunsMade made;
};

RecordingPortfolio searched(Workers& workers, const Shard& shard, std::uint64_t schedules) {
    RecordingPortfolio portfolio(7);
    portfolio.restrict_to(shard, schedules);
    Search search(workers, portfolio, {});
    while (search.next_failure()) {
    }
    return portfolio;
}

TEST_CASE("each run belongs to one shard, and each shard gets an equal part with every strategy") {
    const std::uint32_t count = GENERATE(1U, 2U, 7U, 8U, 100U);
    constexpr std::uint64_t runs = 11'200;
    std::vector<int> owners(runs);
    for (std::uint32_t number = 1; number <= count; ++number) {
        const Shard shard{number, count};
        std::set<std::uint64_t> turns;
        std::uint64_t own = 0;
        std::uint64_t repeated = 0;
        for (std::uint64_t run = shard.next_run(0); run < runs; run = shard.next_run(run + 1)) {
            ++(shard.owns(run) ? own : repeated);
            if (shard.owns(run)) {
                ++owners[run];
                turns.insert(run % 8);
            }
        }
        CAPTURE(number, count);
        CHECK(own == runs / count);
        CHECK(repeated <= 25);
        CHECK(turns.size() == 8);
    }
    CHECK(std::ranges::count(owners, 1) == runs);
}

TEST_CASE("the shards make the very runs of the whole search, by their event hashes") {
    const auto [program, ranks] = GENERATE(table<std::string, int>(
        {{"collector", 4}, {"wildcard_tags_order", 3}, {"counter_race-fixed", 1}}));
    CAPTURE(program);
    constexpr std::uint64_t schedules = 400;
    Workers workers(
        {.settings = {.command = {build_folder / "tests/samples" / program}, .ranks = ranks},
         .in_place = true},
        1);
    const RunsMade whole = searched(workers, {}, schedules).made;
    REQUIRE(whole.size() == schedules);

    RunsMade together;
    for (std::uint32_t number = 1; number <= 3; ++number) {
        const Shard shard{number, 3};
        const RecordingPortfolio part = searched(workers, shard, schedules);
        REQUIRE_FALSE(part.shard_tally().learnt_alone);
        CHECK(part.shard_tally().own_runs + part.shard_tally().repeated_runs == part.made.size());
        for (const auto& run : part.made)
            if (shard.owns(run.first - 1))
                REQUIRE(together.insert(run).second);
            else
                REQUIRE(Shard::is_common(run.first - 1));
    }
    CHECK((together == whole));
}

TEST_CASE("a shard uses a shared access that only its own run found, and says so") {
    Portfolio portfolio(1);
    portfolio.restrict_to({2, 3}, 200);
    std::vector<Site> known_at_the_end;
    std::uint64_t made = 0;
    for (auto batch = portfolio.next_batch(); !batch.empty(); batch = portfolio.next_batch())
        for (const RunRequest& request : batch) {
            RunResult result{.verdict = Verdict::pass};
            if (++made == 18)
                result.found_sites = {42};
            CHECK(portfolio.shard_tally().learnt_alone == (made > 18));
            portfolio.learn(request, result);
            known_at_the_end = request.shared_sites;
        }
    CHECK(known_at_the_end == std::vector<Site>{42});
}

std::string explore_shard(int number, const std::string& options = "") {
    return fmt::format("mpirepro explore -j1 -n 3 --schedules 60 --shard {}/3 {} -- ./app\n",
                       number, options);
}

TEST_CASE("report passes a search only with each of its shards, once") {
    const Sandbox sandbox;
    const auto merged_after = [&](const std::string& script, int status) {
        return json_from(sandbox,
                         "{\n" + script + "\n} >/dev/null; mpirepro report . --exit-code --json",
                         status)["tests"];
    };
    const std::string install = "cp " + sample("eager_ring-fixed") + " app\n";
    Json tests = merged_after(install + explore_shard(1) + explore_shard(3), 125);
    REQUIRE(tests.size() == 1);
    CHECK(tests[0]["problems"] == Json{"no result from shard 2 of 3"});
    CHECK(sandbox.run("mpirepro report . --junit j.xml && grep -q '<error ' j.xml").status == 0);

    tests = merged_after(explore_shard(2, "--seed 2 --out other"), 125);
    CHECK(contains(tests.dump(), "another search: it has seed 2, not 1"));

    tests = merged_after("rm -r other; echo >>app\n" + explore_shard(2), 125);
    CHECK(contains(tests.dump(), "another search: it has build "));

    tests = merged_after(install + explore_shard(2), 0);
    REQUIRE(tests.size() == 1);
    CHECK(tests[0]["runs"] == 60);
    CHECK(sandbox.run("mpirepro report . mpirepro-out/* --exit-code").status == 0);

    tests = merged_after(explore_shard(2, "--out again"), 125);
    CHECK(contains(tests[0]["problems"].dump(), "shard 2 of 3 is repeated"));
}

TEST_CASE("report lists a failure once, however many shards found it") {
    const Sandbox sandbox;
    const Json tests =
        json_from(sandbox,
                  "cp " + sample("eager_ring") + " app; {\n" + explore_shard(1) + explore_shard(2) +
                      "} >/dev/null; mpirepro report . --exit-code --json",
                  1)["tests"];
    REQUIRE(tests[0]["failures"].size() == 1);
    CHECK(tests[0]["failures"][0]["cause"] == "deadlock");
    CHECK(tests[0]["failures"][0]["runs"] == 2);
    CHECK(tests[0]["problems"].size() == 1);
}

TEST_CASE("a shard that does not exist is refused, and so is one of an exhaustive search") {
    const Sandbox sandbox;
    for (const std::string options : {"0/3", "4/3", "1", "''", "1/0", "-1/2", "1/3x", "/3",
                                      "1/99999999999", "1/2 --exhaustive"}) {
        const Json answer = json_from(sandbox,
                                      fmt::format("mpirepro explore --json -n 3 --shard {} -- {}",
                                                  options, sample("eager_ring")),
                                      2);
        CHECK(contains(answer["error"].dump(), "--shard"));
    }
    CHECK_FALSE(exists(sandbox.folder() / "mpirepro-out"));
}

TEST_CASE("on a real Slurm, a job array is merged, and a killed shard is missed") {
    const Sandbox sandbox;
    sandbox.write("check", "#!/bin/sh\n[ $SLURM_ARRAY_TASK_ID != 2 ] || { scancel "
                           "${SLURM_ARRAY_JOB_ID}_2; sleep 20; }\n");
    sandbox.write("searches", fmt::format(R"(
        chmod +x check
        search() {{
            name=$1; shift
            {} 3 "$name 100%a" -n 3 --schedules 40 "$@" >$name.txt; echo $? >>$name.txt
        }}
        search passing -- {} &
        search failing -- {} &
        search killed --check ./check --in-place -- {} &
        wait)",
                                          shell_word(source_folder / "ci/slurm-explore"),
                                          sample("eager_ring-fixed"), sample("eager_ring"),
                                          sample("eager_ring-fixed")));
    const CommandResult result =
        sandbox.run(shell_word(source_folder / "scripts/with-slurm") + " sh searches");
    if (result.status == 77) {
        WARN("Skipped: " + result.err);
        return;
    }
    CAPTURE(result, sandbox.read("passing.txt"), sandbox.read("failing.txt"),
            sandbox.read("killed.txt"));
    CHECK(contains(sandbox.read("passing.txt"), "(40 schedules in 3 shards, "));
    CHECK(sandbox.read("passing.txt").ends_with("\n0\n"));
    CHECK(contains(sandbox.read("failing.txt"), "found by 3 shards"));
    CHECK(sandbox.read("failing.txt").ends_with("\n1\n"));
    CHECK(contains(sandbox.read("killed.txt"), "shard 2/3: it was started on "));
    CHECK(sandbox.read("killed.txt").ends_with("\n125\n"));
}

} // namespace
} // namespace mpirepro::testing
