// The installed tree, the CMake package, the launcher for test suites, and the manual page.
#include "support.hpp"

#include <csignal>
#include <re2/re2.h>

namespace mpirepro::testing {
namespace {

// Holds a tree that was installed in one place and then moved to "new place".
class Installation : public Sandbox {
public:
    Installation() {
        require(fmt::format(R"("$CMAKE" --install "$BUILD" --prefix "$PWD/old"
                               mv old 'new place'
                               cp -r {}/fixtures/consumers {}/fixtures/programs .)",
                            shell_word(source_folder), shell_word(source_folder)));
    }

    // The build folder is not on this script's PATH.
    CommandResult use(const std::string& script) const {
        return run(R"(set -e; prefix="$PWD/new place"; PATH="$prefix/bin:${PATH#*:}"
                      CTEST="${CMAKE%cmake}ctest"; )" +
                   script);
    }

    std::string require(const std::string& script) const {
        const CommandResult result = use(script);
        CAPTURE(script, result);
        REQUIRE(result.status == 0);
        return result.out;
    }

    // The consumers name each test for how it must end. Gives all that CTest printed.
    std::string check_colours(int test_count) const {
        const CommandResult result = use(R"("$CTEST" --test-dir build --output-on-failure)");
        CAPTURE(result);
        static const RE2 line(R"(Test +#\d+: ((green|red)-[^.]*)\.+ *(\S+))");
        re2::StringPiece rest = result.out;
        int seen = 0;
        for (std::string name, colour, ending;
             RE2::FindAndConsume(&rest, line, &name, &colour, &ending); ++seen) {
            CAPTURE(name);
            CHECK((ending == "Passed") == (colour == "green"));
        }
        CHECK(seen == test_count);
        return result.out;
    }
};

std::vector<std::string> matches_in(const std::string& text, const RE2& pattern) {
    std::vector<std::string> matches;
    re2::StringPiece rest = text;
    for (std::string match; RE2::FindAndConsume(&rest, pattern, &match);)
        matches.push_back(match);
    return matches;
}

TEST_CASE("a moved installation runs every case, from its own files") {
    const Installation installation;
    const std::string prefix = installation.folder() / "new place";
    const Json listed = Json::parse(installation.require("mpirepro list --json")).at("cases");
    CHECK(listed.size() == installation.run("mpirepro list --json").json().at("cases").size());
    for (const Json& subject : listed)
        CHECK(subject.at("folder").get<std::string>().starts_with(prefix));
    installation.require("mpirepro run --defect --no-shrink");
    // All fixed sides share one library.
    installation.require("mpirepro run --fixed sm-stale-segment");

    // No link and no run path leads out of the tree.
    CHECK(installation.require(R"(find "$prefix" -lname '/*' -o -xtype l)").empty());
    const std::string run_paths = installation.require(
        R"(find "$prefix" -type f \( -perm -100 -o -name '*.so*' \) -exec sh -c \
               'readelf -d "$@" 2>/dev/null | grep PATH' sh {} +)");
    CHECK(contains(run_paths, "$ORIGIN"));
    CHECK_FALSE(contains(run_paths, build_folder.string()));
}

TEST_CASE("an installation hides no other MPI") {
    const Installation installation;
    CHECK(installation.require(R"(cd "$prefix"; echo * lib/*)") ==
          "bin lib share lib/mpirepro lib/pkgconfig\n");
    CHECK(installation.require(R"(ls "$prefix/bin" | sed '/minimpi\|mpirepro/d')").empty());
}

TEST_CASE("a moved installation builds programs with its wrappers and with pkg-config") {
    Installation().require(R"sh(
        mpicc.minimpi --instrument consumers/echo.c -o wrapped
        eval "cc consumers/echo.c $(PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags --libs minimpi)"
        for program in ./wrapped ./a.out; do
            ldd $program | grep "$prefix/.*libmpi_abi"
            mpiexec.minimpi -n 2 $program
        done
        minimpi-info | grep "$prefix")sh");
}

TEST_CASE("a project finds a race through the CMake package, keeps it, and mends it") {
    const Installation installation;
    const std::string configure = R"("$CMAKE" -S consumers/package -DSAMPLES="$PWD/programs" )";
    installation.require(configure + R"(-B build; "$CMAKE" --build build)");
    CHECK(contains(installation.check_colours(15), "of 99, seed 7"));
    // A failure that was expected has no part in a report.
    const std::string report = installation.require("mpirepro report build");
    CHECK(contains(report, "red-race"));
    CHECK_FALSE(contains(report, "green-expected"));

    installation.require(R"(cd consumers/package
        mpirepro new mixed-up --from ../../build/mpirepro-out/red-collector/*.schedule
        "$CMAKE" --build ../../build)");
    const CommandResult red = installation.use(R"("$CTEST" --test-dir build -V -R repro/mixed-up)");
    CAPTURE(red);
    CHECK(red.status != 0);
    CHECK(contains(red.out, "got == length"));

    // The faulty program stays where the case says that it is.
    installation.require(configure + R"(-B mended -DCMAKE_C_FLAGS=-DFIXED
        "$CMAKE" --build mended --target collector
        "$CTEST" --test-dir mended --no-tests=error --output-on-failure -R repro/mixed-up)");
    const CommandResult stranger =
        installation.use("mpirepro run consumers/package/repro/mixed-up --program build/echo");
    CHECK(stranger.status == 2);
    CHECK(contains(stranger.err, "names none of the programs"));
}

TEST_CASE("a kept case that ran in a build folder follows its program to another") {
    const Sandbox sandbox;
    const CommandResult result = sandbox.run(fmt::format(
        R"(set -e; mkdir old new; cp {} old/ring; cp {} new/ring
           (cd old; ! mpirepro explore -n 3 -- ./ring)
           mpirepro new ring --from old/mpirepro-out/*.schedule
           rm -r old
           mpirepro run ring --program new/ring)",
        sample("eager_ring"), sample("eager_ring-fixed")));
    CAPTURE(result);
    CHECK(result.status == 0);
}

TEST_CASE("a test's failure replays from another folder, with the files that it names") {
    const CommandResult result = Sandbox().run(fmt::format(
        R"(mkdir test; echo 'exec "$1"' >test/start.sh
           (cd test; mpirepro explore -n 3 -- /bin/sh start.sh {})
           mpirepro replay test/mpirepro-out/*.schedule)",
        sample("eager_ring")));
    CAPTURE(result);
    CHECK(result.status == 1);
}

TEST_CASE("a test suite is explored with no edit through the launcher") {
    const Installation installation;
    installation.require(R"(
        "$CMAKE" -S consumers/suite -B by-suffix -DMPI_EXECUTABLE_SUFFIX=.mpirepro
        grep -Fx "MPIEXEC_EXECUTABLE:FILEPATH=$prefix/bin/mpiexec.mpirepro" by-suffix/CMakeCache.txt
        "$CMAKE" -S consumers/suite -B build -DMPIEXEC_EXECUTABLE="$prefix/lib/mpirepro/mpi/bin/mpiexec"
        "$CMAKE" --build build)");
    CHECK(contains(installation.check_colours(10), "replay  mpirepro replay "));
    CHECK(installation.read("build/written.txt") == "once\n");
}

TEST_CASE("the launcher gives the search and the real run the same input") {
    const Sandbox sandbox;
    sandbox.compile("echo.c", text_of(source_folder / "fixtures/consumers/echo.c"));
    const std::string feed = GENERATE("<input", "cat input |");
    const CommandResult result = sandbox.run(
        R"(seq 40000 >input; export MPIREPRO_SCHEDULES=3 MPIREPRO_OPTIONS='--check "grep -x 40000"'
        )" +
        feed + " mpiexec.mpirepro -n 2 ./echo read && cat mpirepro-out/*/*.result >&2");
    CAPTURE(feed, result.err);
    CHECK(result.status == 0);
    CHECK((result.out == "[read]" + sandbox.read("input") + "\nAll is well\n"));
    CHECK(contains(result.err, "no failure in 3 schedules"));
    CHECK(contains(result.err, "output was checked"));
}

TEST_CASE("the launcher does not wait for input that the program never reads") {
    const CommandResult result =
        Sandbox().run("mkfifo pipe; MPIREPRO_SCHEDULES=2 mpiexec.mpirepro -n 3 <>pipe " +
                      sample("eager_ring-fixed"));
    CAPTURE(result);
    CHECK(result.status == 0);
}

TEST_CASE("the launcher ends by a signal when it cannot search") {
    const auto [command, cause] = GENERATE(table<std::string, std::string>(
        {{"mpiexec.mpirepro --hosts a true", "unknown option '--hosts'"},
         {"mpiexec.mpirepro true : true", "several programs"},
         {"mpiexec.mpirepro ./missing", "no program ./missing"},
         {"MPIREPRO_TIME=soon mpiexec.mpirepro true", "soon is not a number"},
         {"MPIREPRO_OPTIONS='$(true)' mpiexec.mpirepro true", "MPIREPRO_OPTIONS"}}));
    const CommandResult result = Sandbox().run(command + "; exit $?");
    CAPTURE(command, result);
    CHECK(result.status == 128 + SIGABRT);
    CHECK(contains(result.err, cause));
}

TEST_CASE("every verb's help has examples with real options, and the manual page has it all") {
    const Sandbox sandbox;
    std::string manual = sandbox.run(R"(gzip -dc "$BUILD/harness/package/mpirepro.1.gz")").out;
    RE2::GlobalReplace(&manual, R"(\\-)", "-");
    const std::string overview = sandbox.run("mpirepro --help").out;
    const std::vector<std::string> verbs =
        matches_in(overview.substr(0, overview.find("Examples:")), R"((?m)^  ([a-z]+)  )");
    CHECK(verbs.size() >= 8);
    for (const std::string& verb : verbs) {
        const std::string help = sandbox.run("mpirepro " + verb + " --help").out;
        CAPTURE(help);
        const std::size_t examples = help.find("Examples:");
        const std::size_t start = manual.find(".SH \"mpirepro " + verb + '"');
        REQUIRE(examples != std::string::npos);
        REQUIRE(start != std::string::npos);
        const std::string section = manual.substr(start, manual.find("\n.SH", start) - start);
        CHECK(contains(help.substr(examples), "mpirepro " + verb));
        for (const std::string& option : matches_in(help, "(--[a-z][a-z-]+)")) {
            CAPTURE(option);
            CHECK(contains(help.substr(0, examples), option));
            CHECK(contains(section, option));
        }
    }
}

} // namespace
} // namespace mpirepro::testing
