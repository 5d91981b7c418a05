// bisect: its inference on simulated histories, and the verb on real repositories.
#include "bisect/inference.hpp"
#include "strategy/random.hpp"
#include "support.hpp"

namespace mpirepro::testing {
namespace {

History straight_history(std::size_t commits) {
    std::vector<std::vector<std::size_t>> parents(commits + 1);
    for (std::size_t commit = 1; commit <= commits; ++commit)
        parents[commit] = {commit - 1};
    return History(parents);
}

struct Effort {
    Inference::Answer answer;
    int builds = 0;
};

template <typename Test>
Effort simulate(const History& history, int failures_at_bad, Test test) {
    Inference inference(history);
    std::size_t built = history.size() - 1;
    for (int failures = 0; failures < failures_at_bad;) {
        const Observation observation = test(built);
        inference.observe(built, observation);
        failures += observation == Observation::fail ? 1 : 0;
    }
    Effort effort;
    while (const std::optional<std::size_t> commit = inference.next_commit(built, 2)) {
        effort.builds += std::exchange(built, *commit) != *commit ? 1 : 0;
        inference.observe(built, test(built));
    }
    effort.answer = inference.answer();
    return effort;
}

// Commits 1 to 16, each with its number in the file `n`, and tagged with it.
constexpr std::string_view sixteen_commits = R"(
export GIT_AUTHOR_NAME=t GIT_AUTHOR_EMAIL=t@example.org GIT_COMMITTER_NAME=t GIT_COMMITTER_EMAIL=t@example.org
export XDG_CACHE_HOME="$PWD/cache" LOG="$PWD/log"
save() { git add -A && git commit -qm "$1" && git tag "$1"; }
git init -q -b main 'my repo' && cd 'my repo'
for n in $(seq 16); do echo $n > n; save c$n; done
)";

CommandResult in_repository(const Sandbox& sandbox, std::string_view script) {
    return sandbox.run(fmt::format("{}{}", sixteen_commits, script));
}

std::string hash_of_tag(const Sandbox& sandbox, const std::string& tag) {
    return sandbox.run("git -C 'my repo' rev-parse " + tag).out.substr(0, 40);
}

} // namespace

TEST_CASE("a rare failure is traced to its commit through broken builds") {
    const History history = straight_history(64);
    int right = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        Random random(seed);
        const std::size_t guilty = 1 + random.below(64);
        const std::uint64_t percent = 5 + random.below(46);
        const auto is_broken = [&](std::size_t commit) {
            return commit % 64 != 0 && mix(seed << 8U, commit) % 10 == 0;
        };
        const Effort effort = simulate(history, 5, [&](std::size_t commit) {
            if (is_broken(commit))
                return Observation::skip;
            return commit >= guilty && random.below(100) < percent ? Observation::fail
                                                                   : Observation::pass;
        });
        right += std::ranges::count(effort.answer.commits, guilty) > 0 ? 1 : 0;
        CHECK(effort.answer.confidence >= 0.99);
        if (!is_broken(guilty) && !is_broken(guilty - 1))
            CHECK(effort.answer.commits.size() == 1);
    }
    CHECK(right >= 49);
}

TEST_CASE("a failure that always shows takes about log2(N) builds") {
    const auto guilty = GENERATE(as<std::size_t>{}, 1, 37, 128, 200, 256);
    const Effort effort = simulate(straight_history(256), 5, [&](std::size_t commit) {
        return commit >= guilty ? Observation::fail : Observation::pass;
    });
    CHECK(effort.answer.commits == std::vector{guilty});
    CHECK(effort.builds <= 10);
}

TEST_CASE("bisect leaves the user's repository alone, and builds incrementally") {
    const Sandbox sandbox;
    const CommandResult result = in_repository(sandbox, R"sh(
        echo 'test "$(cat built)" -lt 11' > untracked.sh; echo staged > n; git add n; echo dirty > n
        snapshot() { find . -type f | sort | xargs -d '\n' cksum; }
        snapshot > ../before
        mpirepro bisect --json --good c1 --bad c16 --build 'cp n built; echo x >> builds; wc -l < builds >> "$LOG"' -- sh untracked.sh
        snapshot > ../after)sh");
    CAPTURE(result);
    const Json answer = result.json();
    CHECK(answer["verdict"] == "found");
    CHECK(answer["commit"] == hash_of_tag(sandbox, "c11"));
    CHECK(answer["confidence"] >= 0.99);
    CHECK(sandbox.read("before") == sandbox.read("after"));
    CHECK(sandbox.read("log").ends_with(fmt::format("\n{}\n", answer["builds"].get<int>())));
    CHECK(std::filesystem::is_empty(sandbox.folder() / "cache/mpirepro"));
}

TEST_CASE("a broken build, status 125 and another failure each skip a commit") {
    const Sandbox sandbox;
    const CommandResult result = in_repository(sandbox, R"sh(
        mpirepro bisect --json --good c1 --bad c16 --build 'test $(cat n) != 7' -- sh -c \
            'case $(cat n) in 8) exit 125;; 9) kill -SEGV $$;; 1?) exit 3;; esac')sh");
    CAPTURE(result);
    CHECK(result.status == 125);
    const Json answer = result.json();
    CHECK(answer["verdict"] == "unknown");
    CHECK(answer["commit"].is_null());
    std::vector<std::string> range;
    for (const char* tag : {"c7", "c8", "c9", "c10"})
        range.push_back(hash_of_tag(sandbox, tag));
    CHECK(answer["range"] == range);
}

TEST_CASE("bisect finds a commit on a merged branch, and one that moves a submodule") {
    const Sandbox sandbox;
    const CommandResult result = in_repository(sandbox, R"sh(
        git init -q ../part && (cd ../part && echo good > state && save p1)
        git -c protocol.file.allow=always submodule -q add ../part part && save with-part
        git checkout -qb side && touch a && save s1
        (cd part && echo bad > state && save unpushed) && save s2 && touch b && save s3
        git checkout -q main && git submodule -q update && touch c && save m1
        git merge -q --no-edit side && git submodule -q update && touch d && save m2
        mpirepro bisect --json --good c1 --bad m2 -- sh -c '! grep -qs bad part/state')sh");
    CAPTURE(result);
    CHECK(result.json()["commit"] == hash_of_tag(sandbox, "s2"));
}

TEST_CASE("bisect resumes after it is killed") {
    const Sandbox sandbox;
    const CommandResult result = in_repository(sandbox, R"sh(
        probe='echo $MPIREPRO_SEED >> "$LOG"; [ $(wc -l < "$LOG") != 8 ] || kill -KILL $(cat "$LOG.pid"); test $(cat n) -lt 5'
        sh -c 'echo $$ > "$LOG.pid"; exec "$@"' - mpirepro bisect --good c1 --bad c16 -- sh -c "$probe" >&2
        mpirepro bisect --json --good c1 --bad c16 -- sh -c "$probe")sh");
    CAPTURE(result);
    CHECK(contains(result.err, "resuming after 7 runs"));
    CHECK(result.json()["commit"] == hash_of_tag(sandbox, "c5"));
    CHECK(sandbox.read("log").starts_with("1\n2\n3\n4\n5\n6\n7\n8\n8\n9\n"));
}

TEST_CASE("bisect says why it has no answer") {
    const auto [arguments, status, words] = GENERATE(table<std::string, int, std::string>({
        {"--good c1 --bad c16 -- false", 125, "--good fails too"},
        {"--good c1 --bad c16 -- sh -c 'test $((MPIREPRO_SEED % 3)) != 0'", 125,
         "--good fails too"},
        {"--good c1 --bad c16 --runs 5 -- true", 125, "--bad did not fail in 5 runs"},
        {"--good c1 --bad c16 --build 'echo no compiler; false' -- true", 125, "no compiler"},
        {"--good c16 --bad c1 -- true", 2, "swapped"},
        {"--good nowhere --bad c1 -- true", 2, "'nowhere' is not a commit"},
        {"--good c1 --bad c16 -- mpirepro run no-such-case", 2, "unknown case"},
    }));
    const CommandResult result = in_repository(Sandbox(), "mpirepro bisect " + arguments);
    CAPTURE(arguments, result);
    CHECK(result.status == status);
    CHECK(contains(result.out + result.err, words));
}

TEST_CASE("bisect finds the commit that brought a defect into minimpi") {
    const Sandbox sandbox;
    const std::string maker = shell_word(source_folder / "scripts/example-history");
    REQUIRE(sandbox.run(maker + " rma-unlock-segfault history").status == 0);
    const CommandResult result = sandbox.run(R"sh(cd history && XDG_CACHE_HOME="$PWD/../cache" \
        mpirepro bisect --json --good start --bad HEAD --build make -- \
        env MPIREPRO_MINIMPI=. mpirepro explore -n 2 --schedules 20 -- ./program)sh");
    CAPTURE(result);
    const std::string changed =
        sandbox.run("git -C history show --stat " + result.json()["commit"].get<std::string>()).out;
    CHECK(contains(changed, "description.cpp"));
    CHECK(result.json()["failure"]["address"] == "0x20");
}

} // namespace mpirepro::testing
