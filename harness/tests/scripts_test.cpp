// scripts/refresh-patch on a small repository of its own, and scripts/measure-cases.
#include "subjects.hpp"

namespace mpirepro::testing {
namespace {

constexpr const char* patch_opening = "The answer is off by one.\n\nA second paragraph.\n\n";
constexpr const char* source_as_patched = "one\ntwo\nthree\nanswer = 42\nfour\nfive\nsix\n";

class PatchedRepository : public Sandbox {
public:
    PatchedRepository() {
        write("minimpi/answer.cpp", source_as_patched);
        write("repro/demo/defect.patch", std::string(patch_opening) +
                                             "--- a/minimpi/answer.cpp\n+++ b/minimpi/answer.cpp\n"
                                             "@@ -1,7 +1,7 @@\n one\n two\n three\n"
                                             "-answer = 42\n+answer = 41\n four\n five\n six\n");
        REQUIRE(run(fmt::format("cp -r {}/scripts .", shell_word(source_folder))).status == 0);
    }

    void commit() const {
        REQUIRE(run("git init -q && git add repro minimpi && "
                    "git -c user.name=test -c user.email=test@example.com commit -qm start")
                    .status == 0);
    }

    // The source is as it was, and the patch applies to it exactly, with the same effect.
    void check_refreshes(const std::string& source, const std::string& options = "") const {
        write("minimpi/answer.cpp", source);
        const CommandResult result = run("scripts/refresh-patch demo " + options);
        CAPTURE(result);
        REQUIRE(result.status == 0);
        CHECK(read("minimpi/answer.cpp") == source);
        CHECK(read("repro/demo/defect.patch").starts_with(patch_opening));
        CHECK(run("patch -p1 --fuzz=0 <repro/demo/defect.patch").out ==
              "patching file minimpi/answer.cpp\n");
        CHECK(read("minimpi/answer.cpp") == with_change(source, "42", "41"));
    }
};

TEST_CASE("refresh-patch follows moved lines and changed context without any history") {
    PatchedRepository().check_refreshes("new\n" + with_change(source_as_patched, "one", "ONE"));
}

TEST_CASE("refresh-patch merges from the commit at which the patch applied") {
    const PatchedRepository repository;
    repository.commit();
    repository.check_refreshes("new\none\nTWO\nthree\nanswer = 42\nfour\nFIVE\nsix\n");
}

TEST_CASE("refresh-patch leaves a conflict to be resolved by hand") {
    const PatchedRepository repository;
    repository.commit();
    const std::string patch = repository.read("repro/demo/defect.patch");
    const std::string source = with_change(source_as_patched, "answer", "result");
    const std::string copy = "build/refresh-patch/demo/b/minimpi/answer.cpp";
    repository.write("minimpi/answer.cpp", source);
    for (const std::string options : {"", "--continue"}) {
        const CommandResult result = repository.run("scripts/refresh-patch demo " + options);
        CAPTURE(result);
        CHECK(result.status == 1);
        CHECK(contains(result.err, copy));
        CHECK(repository.read("repro/demo/defect.patch") == patch);
    }
    repository.write(copy, with_change(source, "42", "41"));
    repository.check_refreshes(source, "--continue");
}

TEST_CASE("refresh-patch names what it cannot work with") {
    const PatchedRepository repository;
    const auto check_says = [&](const std::string& name, const std::string& cause) {
        const CommandResult result = repository.run("scripts/refresh-patch " + name);
        CAPTURE(result);
        CHECK(result.status == 2);
        CHECK(contains(result.err, cause));
    };
    check_says("lost", "repro/lost/defect.patch");
    repository.write("minimpi/answer.cpp", with_change(source_as_patched, "42", "41"));
    check_says("demo", "has the defect already");
    std::filesystem::remove(repository.folder() / "minimpi/answer.cpp");
    check_says("demo", "minimpi/answer.cpp");
}

TEST_CASE("measure-cases counts replays and seeds and uncontrolled failures") {
    const Json figures = json_from(
        Sandbox(),
        shell_word(source_folder / "scripts/measure-cases") +
            R"( --build "$BUILD" --json --replays 3 --seeds 2 --runs 2 object-magic-assert)",
        0);
    CHECK(figures.at("cases") == Json::parse(R"([{
        "name": "object-magic-assert",
        "replays": {"runs": 3, "as_reported": 3, "event_hashes": 1},
        "search": {"seeds": 2, "found": 2, "median": 1, "maximum": 1},
        "uncontrolled": {"runs": 2, "failed": 2, "timed_out": 0}}])"));
}

} // namespace
} // namespace mpirepro::testing
