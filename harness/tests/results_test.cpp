// Result files: what the verbs leave, what replaces what, and what `report` makes of them.
#include "result/result_file.hpp"
#include "subjects.hpp"

namespace mpirepro::testing {
namespace {

const std::string quick_search = "mpirepro explore -j1 -n 3 --schedules 10 ";

std::string installing(const std::string& program) {
    return "cp " + sample(program) + " app\n";
}

// Each test's name and verdict.
Json verdicts_after(const Sandbox& sandbox, const std::string& script) {
    Json verdicts = Json::object();
    const Json merged = json_from(
        sandbox, "{\n" + script + "\n} >/dev/null; mpirepro report mpirepro-out --json", 0);
    for (const Json& test : merged["tests"])
        verdicts[test["name"].get<std::string>()] = test["verdict"];
    return verdicts;
}

TEST_CASE("a result alone explains its failure, and yields a schedule that replays") {
    const Sandbox sandbox;
    const CommandResult search = sandbox.run(installing("eager_ring") + quick_search + "-- ./app");
    const CommandResult elsewhere = sandbox.run(
        "mkdir far; mv mpirepro-out/*.result far; rm -r mpirepro-out app; mpirepro report far");
    CAPTURE(search, elsewhere);
    CHECK(elsewhere.status == 0);
    CHECK(contains(elsewhere.out, search.out.substr(0, search.out.find('\n'))));
    CHECK(contains(elsewhere.out, "eager_ring.c:14"));
    CHECK(contains(elsewhere.out, "--extract"));
    CHECK(sandbox.run("mpirepro report far --exit-code").status == 1);

    const Json replayed =
        json_from(sandbox,
                  installing("eager_ring") + "mpirepro report far --extract here >/dev/null\n"
                                             "mpirepro replay --json here/app-deadlock.schedule",
                  1);
    CHECK(replayed["failure"]["cause"] == "deadlock");
}

TEST_CASE("explore, replay, watch and both sides of a case each leave a result") {
    const Sandbox sandbox;
    CHECK(verdicts_after(sandbox, installing("eager_ring") + quick_search + R"(-- ./app
              mpirepro replay mpirepro-out/app-deadlock.schedule
              mpirepro watch -- sh -c 'exit 125'
              mpirepro run -j1 --defect fastbox-null-deref
              mpirepro new ring --from mpirepro-out/app-deadlock.schedule
              mpirepro run -j1 ring)") == Json{{"./app on 3 ranks", "fail"},
                                               {"replay of app-deadlock.schedule", "fail"},
                                               {"sh -c 'exit 125'", "unknown"},
                                               {"fastbox-null-deref (defect)", "pass"},
                                               {"ring (fixed)", "fail"}});
}

TEST_CASE("tests that share a folder keep their own results") {
    const Sandbox sandbox;
    const Json verdicts = verdicts_after(
        sandbox, installing("eager_ring") + fmt::format(R"(
        {0} -- ./app
        {0} -- ./app
        {0} --buffering always -- ./app
        {0} -- ./app 'a b'
        {0} -- ./app a b
        {0} --name labelled -- ./app
        mkdir below; cp {1} below/app; cd below; {0} --out ../mpirepro-out -- ./app; cd ..)",
                                                        quick_search, sample("eager_ring-fixed")));
    CAPTURE(verdicts);
    CHECK(verdicts.size() == 6);
    CHECK(verdicts["./app on 3 ranks"] != verdicts["./app on 3 ranks (2)"]);
    CHECK(verdicts["./app on 3 ranks, with --buffering always"] == "pass");
    CHECK(verdicts["labelled"] == "fail");
}

TEST_CASE("searches that differ only in their standard input keep their own results") {
    const Sandbox sandbox;
    sandbox.compile("app.c", R"(#include <mpi.h>
        #include <stdio.h>
        int main(void) { MPI_Init(0, 0); MPI_Finalize(); return getchar() == 'x'; })");
    const Json verdicts = verdicts_after(
        sandbox, fmt::format("echo x | {0} -- ./app; echo y | {0} -- ./app", quick_search));
    CHECK(verdicts.size() == 2);
    CHECK(std::ranges::count(verdicts, Json("fail")) == 1);
}

TEST_CASE("a failure outlasts a search with another seed, but not a new build") {
    const Sandbox sandbox;
    sandbox.compile("libmend.c", "int mended(void) { return 0; }", "-shared -fPIC");
    sandbox.compile("app.c", R"(#include <mpi.h>
        int mended(void);
        int main(void) { MPI_Init(0, 0); MPI_Finalize(); return !mended(); })",
                    R"(-L. -l:libmend -Wl,-rpath,"$PWD")");
    CHECK(verdicts_after(sandbox, quick_search + "-- ./app\n" + quick_search + "--seed 2 -- ./app")
              .size() == 2);
    sandbox.compile("libmend.c", "int mended(void) { return 1; }", "-shared -fPIC");
    CHECK(verdicts_after(sandbox, quick_search + "--seed 3 -- \"$PWD/app\"") ==
          Json{{"./app on 3 ranks", "pass"}});
}

TEST_CASE("a run that is killed leaves unknown, not the pass and the report before it") {
    const Sandbox sandbox;
    const std::string watch =
        "mpirepro watch --name job --junit j.xml -- sh -c 'touch started; sleep $NAP'";
    CHECK(verdicts_after(sandbox, "NAP=0 " + watch + "; rm started")["job"] == "pass");
    CHECK(exists(sandbox.folder() / "j.xml"));
    CHECK(verdicts_after(sandbox, "NAP=60 " + watch + R"( &
        until [ -e started ]; do sleep 0.05; done; kill $!; wait)")["job"] == "unknown");
    CHECK_FALSE(exists(sandbox.folder() / "j.xml"));
}

TEST_CASE("a result of format 1 loads, and is written again as it was") {
    const std::filesystem::path file = source_folder / "fixtures/results/format-1.json";
    const Result result = load_result(file);
    CHECK(result.shard == Shard{2, 3});
    REQUIRE(result.failures.size() == 1);
    CHECK(result.failures[0].signature.cause == HangCause::deadlock);
    CHECK(result.failures[0].places.at(0).line == 14);
    CHECK(Json::parse(mpirepro::text_of(result)) == Json::parse(text_of(file)));
}

TEST_CASE("report refuses a damaged, foreign or newer file, and names the cause") {
    const Sandbox sandbox;
    const std::string good = text_of(source_folder / "fixtures/results/format-1.json");
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "unexpected end of input"},
             {good.substr(0, good.size() / 2), "parse error"},
             {R"({"verdict": "pass"})", "none of the .result files"},
             {"[1]", "none of the .result files"},
             {R"({"format": 1, "decisions": []})", "it is a schedule"},
             {std::string(100'000, '['), "nested too deeply"},
             {with_change(good, R"("format": 1)", R"("format": 2)"), "it has format 2"},
             {with_change(good, R"("verdict": "fail")", R"("verdict": "pass")"), "holds a failure"},
             {with_change(good, R"("verdict": "fail")", R"("verdict": "ok")"), "not a known name"},
             {with_change(good, R"("shard": 2)", R"("shard": 4)"), "no shard 4/3"},
             {with_change(good, R"("shard": 2)", R"("shard": -2)"), R"("shard" has -2)"},
             {with_change(good, R"("shards")", R"("parts")"), "'shards' not found"},
             {with_change(good, R"("schedule_name": ")", R"("schedule_name": "../)"),
              "a folder"}}) {
        sandbox.write("results/bad.result", text);
        const std::string error = json_from(sandbox, "mpirepro report results --json", 2)["error"];
        CAPTURE(error, cause);
        CHECK(contains(error, "bad.result"));
        CHECK(contains(error, cause));
    }
    for (const std::string path : {"empty", "absent"})
        CHECK(contains(
            json_from(sandbox, "mkdir -p empty; mpirepro report --json " + path, 2).dump(), path));
    CHECK(sandbox.run("mpirepro report --junit results/bad.result .; ls results").out ==
          "bad.result\n");
}

TEST_CASE("a file that cannot be written is an error, and the failure is still told") {
    const Sandbox sandbox;
    sandbox.run(installing("eager_ring") + "touch taken");
    for (const std::string option : {"--out taken/below", "--junit /dev/full"}) {
        const CommandResult text = sandbox.run(quick_search + option + " -- ./app");
        CAPTURE(text);
        CHECK(text.status == 2);
        CHECK(contains(text.out, "FAIL  deadlock"));
        CHECK(contains(text.err, option.substr(option.find(' '))));
        const Json answer = json_from(sandbox, quick_search + option + " --json -- ./app", 2);
        CHECK(answer["failure"]["cause"] == "deadlock");
        CHECK(answer["error"].is_string());
    }
    const CommandResult cut_short = sandbox.run(
        "mkdir xml; mpirepro report . --junit xml/j.xml >/dev/null\n"
        "(ulimit -f 1; mpirepro report . --junit xml/j.xml >/dev/null); echo $? $(ls -A xml)");
    CHECK(cut_short.out == "2\n");
    CHECK(contains(cut_short.err, "File too large"));
}

TEST_CASE("on a full disk, no part of a file is left, and no pass of an earlier run") {
    const Sandbox sandbox;
    if (sandbox.run("mkdir disk; unshare -rm mount -t tmpfs none disk").status != 0) {
        WARN("Skipped: this machine does not let us mount a small disk");
        return;
    }
    sandbox.write("script", installing("eager_ring") + fmt::format(R"(
        mount -t tmpfs -o size=64k none disk
        {0} --out disk --buffering always -- ./app >/dev/null
        cat /dev/zero >disk/filler
        {0} --out disk -- ./app | head -c 14
        ls -A disk | grep -c -v filler
        {0} --out disk --buffering always --seed 2 -- ./app >/dev/null; echo $?)",
                                                                   quick_search));
    const CommandResult result = sandbox.run("unshare -rm sh script");
    CAPTURE(result);
    CHECK(result.out == "FAIL  deadlock1\n2\n");
    CHECK(contains(result.err, "app-deadlock.schedule: No space left on device"));
}

} // namespace
} // namespace mpirepro::testing
