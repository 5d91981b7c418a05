// Unknown cases, damaged files and stale patches get a message that names the file and the cause.
#include "subjects.hpp"

#include "case/case.hpp"

#include <random>

namespace mpirepro::testing {
namespace {

const std::filesystem::path kept_files = source_folder / "fixtures/schedules";

void check_refusal(const Sandbox& sandbox, const std::string& command, const std::string& file,
                   const std::string& cause) {
    const CommandResult result = sandbox.run(command + " --json");
    CAPTURE(command, file, cause, result);
    CHECK(result.status == 2);
    CHECK(contains(result.err, file));
    CHECK(contains(result.err, cause));
    CHECK(contains(result.json().at("error").get<std::string>(), cause));
}

// Copies a case to repro/ in the sandbox, with the report that it names.
void copy_unlock_case(const Sandbox& sandbox) {
    REQUIRE(sandbox
                .run(fmt::format("mkdir repro fixtures && cp -r {0}/repro/rma-unlock-segfault repro"
                                 " && cp -r {0}/fixtures/reports fixtures",
                                 shell_word(source_folder)))
                .status == 0);
}

struct Damage {
    std::string from;
    std::string to;
    std::string cause;
};

TEST_CASE("an unknown case is refused with the names of the known ones") {
    const Sandbox sandbox;
    check_refusal(sandbox, "mpirepro run lifo-livelok", "'lifo-livelok'", "lifo-livelock");
    check_refusal(sandbox, "mpirepro run ./nowhere", "./nowhere/case.toml", "No such file");
}

TEST_CASE("a damaged case.toml is refused") {
    const Sandbox sandbox;
    copy_unlock_case(sandbox);
    const std::string file = "repro/rma-unlock-segfault/case.toml";
    const std::string whole = sandbox.read(file);
    for (const auto& [from, to, cause] : std::vector<Damage>{
             {"ranks = 2", "ranks = = 2", "case.toml:4:"},
             {"ranks = 2", "", "`ranks` is missing"},
             {"ranks = 2", "rank = 2", "`ranks` is missing"},
             {"fixed_schedules", "fixed_scedules", "line 5: `fixed_scedules` is not a known key"},
             {"differences", "diferences", "`platform.diferences` is not a known key"},
             {"ranks = 2", "ranks = \"2\"", "line 4: `ranks` must be a whole number"},
             {"ranks = 2", "ranks = 0", "`ranks` is 0"},
             {"format = 1", "format = 2", "reads format 1"},
             {"segfault.txt", "lost.txt", "rma-unlock-lost.txt: No such file"},
             {"../../fixtures/reports/originals/rma-unlock-segfault.txt", "program.c",
              "no failure was recognised"},
             {"opal_progress", "opal_progres", "not on the report's stacks"},
             {"[functions]", "[[failure]]\naddress = 8\n[functions]", "must say why"},
             {"[platform]", "[platform]\nsysfs = \"lost\"", "names no folder"}}) {
        sandbox.write(file, with_change(whole, from, to));
        check_refusal(sandbox, "mpirepro run", file, cause);
    }
    std::filesystem::remove(sandbox.folder() / file);
    check_refusal(sandbox, "mpirepro run", file, "No such file");
}

TEST_CASE("a failure other than the report's does not count as reproduced") {
    const Sandbox sandbox;
    copy_unlock_case(sandbox);
    const std::string file = "repro/rma-unlock-segfault/case.toml";
    const std::string whole = "defect_schedules = 3\n" + sandbox.read(file);
    for (const std::string& text :
         {whole + "[[failure]]\naddress = 0x28\nbecause = \"a test\"\n",
          whole + "[[failure]]\ncode = \"SEGV_ACCERR\"\nbecause = \"a test\"\n",
          with_change(whole, "\"MPI_Win_unlock\"", "\"MPI_Win_lock\"")}) {
        sandbox.write(file, text);
        const Json report = json_from(sandbox, "mpirepro run --defect --json -j 1", 1)["cases"][0];
        CHECK(report.at("reproduced") == false);
        CHECK(report.at("failure").at("address") == "0x20");
    }
}

TEST_CASE("a damaged schedule is refused") {
    const Sandbox sandbox;
    const std::string whole = text_of(kept_files / "user-case/failure.schedule");
    const auto check = [&](const std::string& text, const std::string& cause) {
        sandbox.write("bad.schedule", text);
        check_refusal(sandbox, "mpirepro replay bad.schedule", "bad.schedule", cause);
    };
    check("", "unexpected end of input");
    check(whole.substr(0, whole.find("\"decisions\"")), "unexpected end of input");
    check("[]", "no format version");
    check(std::string(100'000, '['), "nested too deeply");
    for (const auto& [from, to, cause] : std::vector<Damage>{
             {R"("format": 1)", R"("format": 2)", "has format 2"},
             {R"("ranks": 3)", R"("ranks": "3")", R"("ranks" is "3")"},
             {R"("ranks": 3)", R"("ranks": 1)", R"("rank" is)"},
             {R"("ranks": 3,)", "", "ranks"},
             {R"("buffering": "never")", R"("buffering": 7)", "buffering"},
             {R"("stall_seconds": 8.0)", R"("stall_seconds": "long")", "stall_seconds"},
             {R"("input": "12\n")", R"("input": {})", "input"},
             {R"("entropy": "7")", R"("entropy": "xyz")", "not a hexadecimal number"},
             {R"("next-thread")", R"("next-threat")", "not a known name"}})
        check(with_change(whole, from, to), cause);
    check_refusal(sandbox, "mpirepro replay lost.schedule", "lost.schedule", "No such file");
    check_refusal(sandbox, "mpirepro replay .", ".", "Is a directory");
}

// Sets one value anywhere in the file to one that is likely to be mishandled.
std::string mutated(Json schedule, std::mt19937& random) {
    static const Json values = Json::parse(R"([null, true, -1, 0, 1, 2, 255, 65536, 4294967295,
        9223372036854775807, 18446744073709551615, 0.5, 1e308, "", "f", "next-thread", [], {}])");
    const Json leaves = schedule.flatten();
    const auto leaf = std::next(leaves.begin(), static_cast<long>(random() % leaves.size()));
    schedule[Json::json_pointer(leaf.key())] = values[random() % values.size()];
    return schedule.dump();
}

TEST_CASE("a mutated schedule loads or is refused by name") {
    const Sandbox sandbox;
    const std::string whole = text_of(kept_files / "user-case/failure.schedule");
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 600; ++round) {
        std::string text = round % 2 == 0 ? whole : mutated(Json::parse(whole), random);
        if (round % 2 == 0)
            text[random() % text.size()] = static_cast<char>(random());
        sandbox.write("mutant.schedule", text);
        try {
            load_schedule(sandbox.folder() / "mutant.schedule");
        } catch (const std::runtime_error& error) {
            ++refused;
            CHECK(contains(error.what(), "mutant.schedule"));
        }
    }
    CHECK(refused > 300);
}

TEST_CASE("replaying a mutated schedule never crashes the harness or accuses a correct program") {
    const Sandbox sandbox;
    const Json whole = Json::parse(text_of(kept_files / "user-case/failure.schedule"));
    std::mt19937 random(2);
    for (int round = 0; round < 40; ++round) {
        Json mutant = whole;
        mutant.update({{"check", ""}, {"expect_exit", 0}});
        const char* part = round % 4 == 0 ? "trail" : "decisions";
        mutant[part] = Json::parse(mutated(whole.at(part), random));
        sandbox.write("mutant.schedule", mutant.dump());
        const CommandResult result = sandbox.run("mpirepro replay --json mutant.schedule -- " +
                                                 sample("anysource_length_payload-fixed"));
        CAPTURE(mutant, result);
        CHECK((result.status == 0 || result.status == 2 || result.status == 125));
        CHECK(result.json().is_object());
    }
}

void check_is_the_kept_case(const std::filesystem::path& folder) {
    const Case kept = load_case(folder);
    CHECK(kept.title == "A collector mixes up two workers' messages");
    CHECK(kept.fixed_schedules == 250);
    CHECK(kept.job.directory == std::filesystem::canonical(folder).parent_path());
    Settings settings;
    settings.command = {"./collector", "two words"};
    settings.ranks = 3;
    settings.buffering = Buffering::never;
    settings.expected_exit = 4;
    settings.check = "test -s result.txt";
    settings.entropy = 7;
    settings.stall_seconds = 8;
    settings.timeout_seconds = 90;
    CHECK(kept.job.settings == settings);

    REQUIRE(kept.schedule);
    const Schedule& schedule = *kept.schedule;
    CHECK(schedule.settings == settings);
    CHECK(schedule.directory == kept.job.directory);
    CHECK(schedule.input == "12\n");
    CHECK(schedule.failure == FailureKind::assertion);
    CHECK(schedule.event_hash == 0x8f3c'21d0'5be7'49a6);
    CHECK(schedule.shared_sites == std::vector<Site>{0x1a2b, 0x3c4d});
    CHECK(schedule.trail == Trail{48, 0x51e0'9c77'd2a4'0b13, 16, {0x0a1f, 0xbe42, 0x77c3}});
    REQUIRE(schedule.decisions.size() == 2);
    const Decision& switched = schedule.decisions[0];
    CHECK(switched.place.thread == ThreadId::of(1, 0));
    CHECK(switched.place.kind == DecisionKind::next_thread);
    CHECK(switched.place.ordinal == 5);
    CHECK(switched.place.access == 2);
    CHECK(switched.value == static_cast<Label>(ThreadId::of(2, 0).packed));
    CHECK(name_of(schedule.decisions[1].place.kind) == "wildcard-sender");
    CHECK(schedule.decisions[1].value == 2);
    CHECK(schedule.notes == std::vector<std::string>{"rank 2 ran next", "it matched rank 2"});
}

TEST_CASE("a case and a schedule of format 1 still load whole") {
    check_is_the_kept_case(kept_files / "user-case");
}

TEST_CASE("a case and a schedule load the same after a Windows editor has saved them") {
    const Sandbox sandbox;
    for (const std::string name : {"user-case/case.toml", "user-case/failure.schedule"}) {
        std::string text = "\xEF\xBB\xBF";
        for (const char letter : text_of(kept_files / name))
            text += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
        sandbox.write(name, text);
    }
    check_is_the_kept_case(sandbox.folder() / "user-case");
}

// The build's step for one patch is run on a copy of the installation.
TEST_CASE("a patch that no longer applies or compiles spoils only its defect side") {
    const Sandbox sandbox;
    copy_unlock_case(sandbox);
    const std::string patch = "repro/rma-unlock-segfault/defect.patch";
    sandbox.write(patch, with_change(sandbox.read(patch), "make_resized", "make_renamed"));
    const auto check_is_unknown = [&](const std::string& mpirepro, const std::string& cause) {
        const Json report = json_from(sandbox, mpirepro + " run --json --jobs 1", 125)["cases"][0];
        CAPTURE(report);
        CHECK(report.at("reproduced").is_null());
        CHECK(contains(report.at("reason").get<std::string>(), patch));
        CHECK(contains(report.at("reason").get<std::string>(), cause));
        CHECK(report.at("fixed_passes") == true);
    };
    check_is_unknown("mpirepro", "has changed since the build");

    const CommandResult built = sandbox.run(fmt::format(R"(set -e
        built=$PWD/lib/mpirepro/cases/rma-unlock-segfault source=minimpi/datatype/description.cpp
        mkdir -p bin "$built"
        cp "$BUILD/bin/mpirepro" bin
        ln -s "$BUILD"/lib/*.so* lib
        ln -s "$BUILD/lib/mpirepro/instrumented" lib/mpirepro
        cp "$BUILD/lib/mpirepro/cases/rma-unlock-segfault/program" "$built"
        "$CMAKE" -DPATCH_PROGRAM=patch -DPATCH="$PWD/{1}" -DFROM={0} -DTO="$built" \
            -DSOURCES=$source -P {0}/repro/apply_defect.cmake
        cmp {0}/$source "$built/$source")",
                                                        shell_word(source_folder), patch));
    CAPTURE(built);
    REQUIRE(built.status == 0);
    check_is_unknown("bin/mpirepro", "no longer applies");
    check_is_unknown("bin/mpirepro", "minimpi/datatype/description.cpp");

    const auto compile = [&](const std::string& source) {
        sandbox.write("patched.c", source);
        REQUIRE(sandbox
                    .run(fmt::format(R"(built=lib/mpirepro/cases/rma-unlock-segfault
            : >$built/patch-error.txt
            sh {}/repro/compile_defect.sh $built mpicc.minimpi -o patched.o -c patched.c)",
                                     shell_word(source_folder)))
                    .status == 0);
        return sandbox.run("ls lib/mpirepro/cases/*/*.errors").status != 0;
    };
    CHECK_FALSE(compile("int value = old_name;"));
    check_is_unknown("bin/mpirepro", "does not compile");
    check_is_unknown("bin/mpirepro", "old_name");
    CHECK(compile("int value = 1;"));
}

} // namespace
} // namespace mpirepro::testing
