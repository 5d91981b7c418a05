// Ranks that are reset in place behave as freshly forked ones.
#include "explore/portfolio.hpp"
#include "process/runner.hpp"
#include "support.hpp"

#include <set>

namespace mpirepro::testing {
namespace {

constexpr int runs_with_resets = 24;

Job job_leaving_state(const std::string& way, const Sandbox& sandbox) {
    return {
        .settings = {.command = {build_folder / "tests/subjects/leaving_state", way}, .ranks = 3},
        .directory = sandbox.folder(),
        .input = std::make_shared<SharedInput>("ab")};
}

// Every run must pass, with the events of the same schedule in fresh processes.
int count_resets(const Job& job) {
    Runner runner(job);
    Runner fresh_runner(job);
    Portfolio portfolio(1);
    std::set<std::uint64_t> hashes;
    int resets = 0;
    for (int run = 0; run < runs_with_resets;)
        for (RunRequest request : portfolio.next_batch()) {
            const RunResult result = runner.run(request);
            portfolio.learn(request, result);
            request.inspect = true;
            const RunResult fresh = fresh_runner.run(request);
            CAPTURE(run, result.reason, fresh.reason, fresh.inspection.errors);
            REQUIRE(fresh.verdict == Verdict::pass);
            REQUIRE_FALSE(fresh.outcome.reused_ranks);
            REQUIRE(result.verdict == Verdict::pass);
            REQUIRE(result.outcome.hash == fresh.outcome.hash);
            hashes.insert(result.outcome.hash);
            resets += result.outcome.reused_ranks ? 1 : 0;
            ++run;
        }
    CHECK(hashes.size() > runs_with_resets / 2);
    return resets;
}

constexpr bool processor_has_resets = processor::signal_return_bytes > 0;

TEST_CASE("no state leaks through a reset in place") {
    const std::string way = GENERATE("globals", "heap", "stack", "descriptors", "streams",
                                     "library_state", "window", "segment");
    CAPTURE(way);
    const Sandbox sandbox;
    CHECK((count_resets(job_leaving_state(way, sandbox)) >= runs_with_resets) ==
          processor_has_resets);
}

TEST_CASE("a program that cannot be reset gets a fork") {
    const std::string way = GENERATE("threads", "signals", "attributes", "protection",
                                     "inherited_descriptor", "process_file", "children");
    CAPTURE(way);
    const Sandbox sandbox;
    CHECK(count_resets(job_leaving_state(way, sandbox)) == 0);
}

TEST_CASE("forks and resets take turns when only some runs can be undone") {
    const Sandbox sandbox;
    const int resets = count_resets(job_leaving_state("now_and_then", sandbox));
    CHECK((resets > 0) == processor_has_resets);
    CHECK(resets < runs_with_resets);
}

TEST_CASE("an inspected run gets fresh processes, also after a reset") {
    const Sandbox sandbox;
    Runner runner(job_leaving_state("globals", sandbox));
    runner.run({});
    runner.run({});
    CHECK(runner.run({}).outcome.reused_ranks == processor_has_resets);
    CHECK_FALSE(runner.run({.inspect = true}).outcome.reused_ranks);
}

} // namespace
} // namespace mpirepro::testing
