// Every program of fixtures/programs/: a faulty one is caught, and no correct one is accused.
#include "samples.hpp"

namespace mpirepro::testing {
namespace {

CommandResult explore_sample(const Sandbox& sandbox, int ranks, const std::string& options,
                             const std::string& command) {
    return sandbox.run(
        fmt::format("mpirepro explore --json --jobs 1 -n {} {} -- {}", ranks, options, command));
}

void check_passes(int ranks, const std::string& options, const std::string& command) {
    const CommandResult result = explore_sample(Sandbox(), ranks, options, command);
    CAPTURE(command, result);
    CHECK(result.json()["verdict"] == "pass");
}

TEST_CASE("each faulty sample is caught, shrunk and replayed") {
    for (const Sample& faulty : list_samples(true))
        for (const int seed : {1, 2, 3}) {
            const Sandbox sandbox;
            const std::string options =
                fmt::format("--schedules 100 --seed {}{}", seed,
                            faulty.misuse.empty() ? "" : " --allow " + faulty.misuse);
            const CommandResult result =
                explore_sample(sandbox, faulty.ranks, options, sample(faulty.name));
            CAPTURE(faulty.name, seed, result);
            const Json found = result.json();
            CHECK(found["verdict"] == "fail");
            if (found["verdict"] != "fail")
                continue;
            const Json& failure = found["failure"];
            CHECK(failure[failure["kind"] == "hang" ? "cause" : "kind"] == faulty.fault);
            CHECK(found["decisions"].size() <= 5);
            const Json replayed =
                sandbox.run("mpirepro replay --json " + shell_word(found["schedule_file"])).json();
            CHECK(replayed["verdict"] == "fail");
            CHECK(replayed["event_hash"] == found["event_hash"]);
        }
}

TEST_CASE("a sample whose fault is a misuse is stopped at that") {
    for (const Sample& faulty : list_samples(true)) {
        if (faulty.misuse.empty())
            continue;
        const CommandResult result =
            explore_sample(Sandbox(), faulty.ranks, "--schedules 100", sample(faulty.name));
        CAPTURE(faulty.name, result);
        CHECK(result.json()["failure"]["check"] == faulty.misuse);
    }
}

TEST_CASE("the fixed twin of each faulty sample passes") {
    for (const Sample& faulty : list_samples(true))
        check_passes(faulty.ranks, "--schedules 200", sample(faulty.name + "-fixed"));
}

TEST_CASE("each correct sample passes") {
    for (const Sample& correct : list_samples(false))
        check_passes(correct.ranks, "--schedules 20", sample(correct.name));
}

TEST_CASE("generated correct programs pass") {
    for (int seed = 2; seed < 14; ++seed)
        check_passes(2 + seed % 4, fmt::format("--schedules 11 --seed {}", seed),
                     fmt::format("{} {}", sample("generated"), seed));
}

TEST_CASE("a livelock is proved in a program that has AddressSanitizer") {
    const Sandbox sandbox;
    sandbox.compile("app.c", text_of(source_folder / "fixtures/programs/endless_polling.c"),
                    "-fsanitize=address");
    const CommandResult result = explore_sample(sandbox, 3, "--schedules 20", "./app");
    CAPTURE(result);
    CHECK(result.json()["failure"]["cause"] == "livelock");
}

TEST_CASE("a sanitizer's summary is the failure's message") {
    const Sandbox sandbox;
    sandbox.compile("overflow.c", R"(
        #include <limits.h>
        #include <mpi.h>
        int main(int argc, char** argv) {
            MPI_Init(&argc, &argv);
            volatile int sum = INT_MAX;
            sum += argc;
            return MPI_Finalize();
        })",
                    "-fsanitize=address,undefined");
    const CommandResult result = explore_sample(sandbox, 1, "", "./overflow");
    CAPTURE(result);
    const Json failure = result.json()["failure"];
    CHECK(failure["kind"] == "sanitizer");
    CHECK(contains(failure["message"].dump(), "UndefinedBehaviorSanitizer: "));
    CHECK(failure["top_frames"][0] == "main");
}

} // namespace
} // namespace mpirepro::testing
