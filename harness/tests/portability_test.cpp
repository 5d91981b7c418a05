// A schedule that is saved in one checkout replays in another, under other conditions.
#include "subjects.hpp"

namespace mpirepro::testing {
namespace {

// Two git checkouts of one source, "ci/app" and $LAPTOP, each with a build folder.
class Checkouts : public Sandbox {
public:
    static constexpr const char* laptop =
        "home/some one/my projects/a much longer name for the app";

    // The compiler sees absolute paths, as it does under CMake.
    Checkouts(const std::string& source, const std::string& flags = "",
              const std::string& laptop_flags = "") {
        const std::string file = std::filesystem::path(source).filename();
        for (const std::string checkout : {"ci/app", laptop}) {
            write(std::filesystem::path(checkout) / file,
                  text_of(source_folder / "fixtures" / source));
            write(checkout + "/data/rounds", "2\n");
            step(fmt::format(
                "cd {} && mkdir -p .git build/tests && {}.minimpi -pthread \"$PWD/{}\" -o "
                "build/app -Xlinker -rpath -Xlinker \"$PWD\" {} {}",
                shell_word(checkout), file.ends_with(".c") ? "mpicc" : "mpicxx", file, flags,
                checkout == laptop ? laptop_flags : ""));
        }
    }

    void step(const std::string& script) const {
        const CommandResult result = run(with_names(script));
        CAPTURE(script, result);
        REQUIRE(result.status == 0);
    }

    // As CTest would run it. The schedule alone is then downloaded, and gets CRLF on the way.
    void find_in_ci(const std::string& arguments, const std::string& variables = "") {
        found_ = answer("cd \"$CI_APP/build/tests\" && " + variables +
                            " mpirepro explore --json -j1 " + arguments,
                        1);
        step("mkdir Downloads && sed 's/$/\\r/' ci/app/build/tests/mpirepro-out/*.schedule "
             ">\"$SAVED\"");
    }

    void end_ci_job() const { step("rm -rf ci"); }

    // Runs mpirepro in a folder of the laptop's checkout, in an environment unlike that of CI.
    Json on_laptop(const std::string& folder, const std::string& arguments, int status = 1) const {
        return answer(fmt::format(R"sh(
            mkdir -p "$LAPTOP/a longer temporary folder" && cd "$LAPTOP/{}"
            export HOME="$LAPTOP" TMPDIR="$LAPTOP/a longer temporary folder" USER=someone \
                LC_ALL=C.UTF-8 TZ=XYZ-9 OMP_NUM_THREADS=2 PADDING="$(printf %50001s)"
            mpirepro --json {})sh",
                                  folder, arguments),
                      status);
    }

    void check_same_failure(const Json& again) const {
        CHECK(again.at("event_hash") == found_.at("event_hash"));
        CHECK(again.at("failure").at("kind") == found_.at("failure").at("kind"));
        CHECK(again.at("failure").at("top_frames") == found_.at("failure").at("top_frames"));
    }

    void check_replay(const std::string& folder = ".") const {
        check_same_failure(on_laptop(folder, "replay \"$SAVED\""));
    }

private:
    static std::string with_names(const std::string& script) {
        return fmt::format("CI_APP=$PWD/ci/app LAPTOP=$PWD/{} SAVED=$PWD/Downloads/a.schedule\n{}",
                           shell_word(laptop), script);
    }

    Json answer(const std::string& script, int status) const {
        return json_from(*this, with_names(script), status);
    }

    Json found_;
};

TEST_CASE("portable: plain, threaded, OpenMP and instrumented programs replay elsewhere") {
    const auto [source, ranks, flags] = GENERATE(table<const char*, int, const char*>(
        {{"programs/eager_ring.c", 3, ""},
         {"programs/lost_wakeup.c", 2, ""},
         {"programs/openmp_shared_tag.c", 2, "-fopenmp"},
         {"portable/path_then_spin.c", 1, "--instrument"},
         // Here the length of the RUNPATH moves the code within its segment.
         {"programs/counter_race.c", 1, "--instrument -Wl,-z,noseparate-code"}}));
    CAPTURE(source);
    Checkouts checkouts(source, flags);
    checkouts.find_in_ci(fmt::format("-n {} -- \"$CI_APP/build/app\"", ranks));
    checkouts.end_ci_job();
    checkouts.check_replay();
}

TEST_CASE("portable: the program, its input and its check are found from any folder") {
    const std::string arguments = GENERATE(
        R"(-- "$CI_APP/build/app" "$CI_APP/data/rounds")", R"(-- ../app ../../data/rounds)",
        R"(-- env A=1 "$CI_APP/build/app" "--input=$CI_APP/data/rounds")",
        R"(--check "sh '$CI_APP/check'" -- ../app "$CI_APP/data/rounds" unchecked)");
    CAPTURE(arguments);
    Checkouts checkouts("portable/votes.c");
    checkouts.step(R"(echo "grep -q '1 2'" | tee "$CI_APP/check" >"$LAPTOP/check")");
    checkouts.find_in_ci("-n 3 " + arguments, "TZ=XYZ-3 LC_ALL=C");
    // The other checkout is still there at first, but it is not the one to run.
    checkouts.step(R"(cd "$CI_APP" && cp /bin/true build/app && echo 5 >data/rounds && : >check)");
    for (const char* folder : {".", "build/tests", "data"})
        checkouts.check_replay(folder);
    checkouts.end_ci_job();
    checkouts.check_replay();
}

TEST_CASE("portable: a checkout without git, or with another build folder, serves too") {
    Checkouts checkouts("portable/votes.c");
    checkouts.find_in_ci(R"(-n 3 -- "$CI_APP/build/app" "$CI_APP/data/rounds")");
    checkouts.end_ci_job();
    checkouts.step(R"(rmdir "$LAPTOP/.git")");
    checkouts.check_replay();
    checkouts.step(R"(mv "$LAPTOP/build" "$LAPTOP/debug")");
    checkouts.check_replay("debug");
    const std::string error = checkouts.on_laptop(".", "replay \"$SAVED\"", 2).at("error");
    CHECK(contains(error, "-- PROGRAM"));
    checkouts.check_same_failure(
        checkouts.on_laptop(".", "replay \"$SAVED\" -- debug/app data/rounds"));
}

TEST_CASE("portable: in its own checkout, a schedule runs its own build and not a namesake") {
    Checkouts checkouts("programs/eager_ring.c");
    checkouts.step(R"(cd "$LAPTOP" && mkdir other && cp /bin/true other/app && cd build &&
        ! mpirepro explore -j1 -n 3 -- "$PWD/app")");
    CHECK(checkouts.on_laptop("other", "replay ../build/mpirepro-out/*.schedule")["verdict"] ==
          "fail");
}

TEST_CASE("portable: a kept case holds no path of the checkout that it was made in") {
    Checkouts checkouts("portable/votes.c");
    checkouts.find_in_ci(R"(-n 3 --check "test -f '$CI_APP/votes.c'" -- )"
                         R"("$CI_APP/build/app" "--input=$CI_APP/data/rounds")");
    checkouts.step(R"(cd "$CI_APP" && mpirepro new votes --from "$SAVED" &&
        ! grep -rF "$CI_APP" repro && cp -r repro "$LAPTOP")");
    checkouts.end_ci_job();
    const Json kept = checkouts.on_laptop("data", "run -j1").at("cases").at(0);
    checkouts.check_same_failure(kept);
    CHECK(kept["fixed"]["schedules"] == 1);
    checkouts.check_same_failure(checkouts.on_laptop(".", "replay repro/votes/failure.schedule"));
}

TEST_CASE("portable: a race replays, and guides a search, when other flags have moved its code") {
    Checkouts checkouts("programs/counter_race.c", "--instrument",
                        "-fstack-protector-all -fno-pie -no-pie");
    checkouts.find_in_ci("-n 1 -- ../app");
    checkouts.end_ci_job();
    checkouts.check_replay();
    CHECK(checkouts.on_laptop(".", "explore -j1 --from \"$SAVED\"")["schedules"] == 1);
}

TEST_CASE("portable: a build that takes other steps says so, and its advice finds the failure") {
    Checkouts checkouts("programs/counter_race.c", "--instrument", "'-Dvolatile=' -O2");
    checkouts.find_in_ci("-n 1 -- ../app");
    checkouts.end_ci_job();
    const Json diverged = checkouts.on_laptop(".", "replay \"$SAVED\"", 125);
    CHECK(contains(diverged["reason"].dump(), "differs from the saved one"));
    CHECK(contains(diverged["explanation"].dump(), "mpirepro explore --from "));
    CHECK(checkouts.on_laptop(".", "explore -j1 --from \"$SAVED\"")["failure"]["kind"] == "assert");
}

TEST_CASE("portable: a schedule cannot set other variables than those that it remembers") {
    const Sandbox sandbox;
    Json schedule =
        Json::parse(text_of(source_folder / "fixtures/schedules/user-case/failure.schedule"));
    schedule["variables"] = {"TZ=UTC", "HOME=/"};
    sandbox.write("a.schedule", schedule.dump());
    CHECK(contains(json_from(sandbox, "mpirepro replay --json a.schedule", 2).dump(), "HOME=/"));
}

} // namespace
} // namespace mpirepro::testing
