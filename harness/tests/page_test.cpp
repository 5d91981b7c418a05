// The page of `report --html`, as a reader meets it in a browser.
#include "browser.hpp"
#include "page/page.hpp"
#include "result/folder.hpp"

#include <re2/re2.h>
#include <set>

namespace mpirepro::testing {
namespace {

constexpr std::string_view hostile_markup =
    R"(</pre></title>"'><img src=x onerror=alert(1)><script>alert(2)</script>&lt;{0})";

void run_expecting(const Sandbox& sandbox, const std::string& script, int status) {
    const CommandResult result = sandbox.run(script);
    CAPTURE(script, result);
    REQUIRE(result.status == status);
}

void check_is_self_contained(Browser& browser) {
    CHECK(browser.count("img, script, link, iframe, object, [src], [onerror]") == 0);
    CHECK(browser.count("[href]:not([href^='#']):not([download][href^='data:'])") == 0);
    CHECK(browser.events("Network.requestWillBeSent").size() == 1);
    // The page's policy would log whatever it had to refuse.
    CHECK(browser.events("Log.entryAdded").empty());
}

TEST_CASE("the page explains a race to a reader who has neither the program nor its source") {
    const Sandbox sandbox;
    sandbox.compile("race.c", text_of(source_folder / "harness/tests/subjects/late_consequence.c"));
    run_expecting(sandbox, "mpirepro explore --jobs 1 -n 3 -- ./race 1", 1);
    run_expecting(sandbox, "rm race.c && mpirepro report mpirepro-out --html page.html", 0);
    Browser browser;
    browser.open(sandbox.folder() / "page.html");
    check_is_self_contained(browser);
    CHECK(browser.text("h2") == "assertion `leader == 1` failed in rank 0");
    CHECK(contains(browser.text("mark"), "assert(leader == 1);"));
    CHECK(contains(browser.text(".choices"), "Failing run: rank 0's MPI_Recv"));
    CHECK(contains(browser.text(".choices"), "Passing run: rank 0's MPI_Recv"));
    CHECK(browser.evaluate("document.querySelector('.failing').offsetTop") ==
          browser.evaluate("document.querySelector('.passing').offsetTop"));
    CHECK(browser.evaluate("document.documentElement.scrollWidth <= innerWidth") == true);

    // A click shows the stack and the source, and a further one the caller's source.
    CHECK(browser.text(".panel").empty());
    browser.click(".failing .step", "matched rank 2");
    CHECK(browser.text(".panel summary") == "first_bidder race.c:10\nmain race.c:21");
    CHECK(contains(browser.text(".panel mark"), "MPI_Recv(&first, 1, MPI_INT, MPI_ANY_SOURCE"));
    CHECK(!contains(browser.text(".panel mark"), "leader = first_bidder();"));
    browser.click(".panel:popover-open summary", "main");
    CHECK(contains(browser.text(".panel mark"), "leader = first_bidder();"));
    browser.press(Browser::escape);
    CHECK(browser.text(".panel").empty());

    // The keyboard reaches the next step.
    browser.press(Browser::tab);
    browser.press(Browser::enter);
    CHECK(contains(browser.text(".panel h4"), "MPI_"));
    CHECK(!contains(browser.text(".panel"), "matched rank 2"));
    browser.press(Browser::escape);

    const auto paper_in = [&](const char* scheme) {
        browser.call("Emulation.setEmulatedMedia",
                     {{"features", {{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
        return browser.evaluate("getComputedStyle(document.body).backgroundColor");
    };
    CHECK(paper_in("dark") != paper_in("light"));

    // The downloaded schedule replays with the command that the page shows.
    browser.call("Browser.setDownloadBehavior", {{"behavior", "allow"},
                                                 {"downloadPath", sandbox.folder().string()},
                                                 {"eventsEnabled", true}});
    browser.click(".download");
    browser.await("Browser.downloadProgress",
                  [](const Json& event) { return event["state"] != "inProgress"; });
    const CommandResult replayed = sandbox.run(browser.text(".replay code"));
    CAPTURE(replayed);
    CHECK(replayed.status == 1);
    CHECK(contains(replayed.out, "assertion `leader == 1` failed"));
}

TEST_CASE("output, paths, source and report text stay text on a page of many results") {
    const Sandbox sandbox;
    const std::string name = R"(<img src=x onerror=alert(1)> "&'$(x))";
    sandbox.compile(name + ".c", fmt::format(R"(#include <mpi.h>
        #include <stdio.h>
        int main(int argc, char** argv) {{
            MPI_Init(&argc, &argv);
            printf("%s\033[2J\377\n", argv[1]);
            return MPI_Abort(MPI_COMM_WORLD, 3); // {}
        }})",
                                             hostile_markup));
    run_expecting(sandbox,
                  fmt::format("mpirepro explore --jobs 1 -n 1 -- {} {}", shell_word("./" + name),
                              shell_word(std::string(hostile_markup))),
                  1);
    // A case of the build, under a report that adds a frame of its own.
    const std::filesystem::path original = source_folder / "repro/fastbox-null-deref";
    std::string description = text_of(original / "case.toml");
    REQUIRE(RE2::Replace(&description, "report = .*", "report = 'report.txt'"));
    REQUIRE(
        RE2::Replace(&description, "title = .*", fmt::format("title = '''{}'''", hostile_markup)));
    REQUIRE(RE2::Replace(&description, R"((?s)\[functions\].*)",
                         "[functions]\npoll = 'minimpi::transport::poll_active_fastboxes'\n"));
    sandbox.write("fastbox-null-deref/case.toml", description);
    sandbox.write("fastbox-null-deref/defect.patch", text_of(original / "defect.patch"));
    sandbox.write("fastbox-null-deref/report.txt",
                  "Program received signal SIGSEGV, Segmentation fault.\n"
                  "#0  0x0000000000401000 in poll () at a.c:1\n"
                  "#1  0x0000000000402000 in wait<img> () at b.c:2\n");
    run_expecting(sandbox, "mpirepro run --defect --jobs 1 ./fastbox-null-deref", 0);
    run_expecting(
        sandbox,
        "mpirepro explore --jobs 1 -n 4 --schedules 6 --shard 2/3 -- " + sample("collector"), 0);
    sandbox.run("mpirepro report mpirepro-out --html page.html");

    Browser browser;
    browser.open(sandbox.folder() / "page.html");
    check_is_self_contained(browser);
    CHECK(browser.text("h1") == "mpirepro: 1 failed, 1 unknown, 1 passed");
    CHECK(contains(browser.text(".text"), std::string(hostile_markup) + "␛[2J�"));
    CHECK(contains(browser.text("mark"), hostile_markup));
    CHECK(contains(browser.text("summary"), name + ".c:6"));
    CHECK(contains(browser.text("#test-3 header"), hostile_markup));
    CHECK(contains(browser.text(".stacks"), "poll\t=\tminimpi::transport::poll_active_fastboxes"));
    CHECK(contains(browser.text(".stacks"), "wait<img>"));
    CHECK(contains(browser.text(".absent"), "None was found in"));
    CHECK(contains(browser.text("#test-2 .problem"), "shard"));
    CHECK(
        sandbox.run("set -- " + browser.text("#test-1 .replay code") + "; printf %s \"$3\"").out ==
        browser.evaluate("document.querySelector('#test-1 .download').download")
            .get<std::string>());
    browser.click("nav a", "reproduced");
    CHECK(contains(browser.text("article:target h2"), "Reproduced: SIGSEGV"));
}

TEST_CASE("a damaged timeline gives a clear error or harmless text") {
    const Sandbox sandbox;
    run_expecting(sandbox, "mpirepro explore --jobs 1 -n 2 -- " + sample("eager_ring"), 1);
    const Result result = load_results({sandbox.folder() / "mpirepro-out"}).front();
    const auto page_with = [&](const std::string& timeline) {
        MergedResults merged{.tests = {{.parts = {result}, .failures = result.failures}}};
        merged.tests.front().failures.front().timeline = timeline;
        return page::page_of(merged);
    };
    const auto is_refused = [&](const std::string& timeline, std::string_view cause = "") {
        const std::string page = page_with(timeline);
        return contains(page, "cannot be read: ") && contains(page, cause) &&
               contains(page, "Download the schedule");
    };
    const Json sound = Json::parse(result.failures.front().timeline);
    const auto changed = [&](const std::string& pointer, const Json& value) {
        Json timeline = sound;
        timeline[Json::json_pointer(pointer)] = value;
        return timeline.dump();
    };
    CHECK(!is_refused(sound.dump()));
    CHECK(is_refused(sound.dump().substr(0, 500)));
    CHECK(is_refused(std::string(100'000, '[') + std::string(100'000, ']')));
    CHECK(is_refused(changed("/format", 2), "it has format 2"));
    CHECK(is_refused(changed("/failing/steps/0/lane", 2), "a lane that is not there"));
    CHECK(is_refused(changed("/failing/steps/0/last_row", 2'000'000'000), "out of range"));
    CHECK(is_refused(changed("/passing/arrows/0/to", -1), "a step that is not there"));

    std::set<std::string> fields;
    const Json leaves = sound.flatten();
    for (const auto& [pointer, value] : leaves.items()) {
        std::string field = pointer;
        RE2::GlobalReplace(&field, R"(/\d+/)", "/");
        if (pointer.starts_with("/passing/") || !fields.insert(field).second)
            continue;
        CAPTURE(pointer);
        for (const Json& damage : value.is_number()
                                      ? std::vector<Json>{-2'147'483'648, 2'147'483'647}
                                      : std::vector<Json>{hostile_markup})
            CHECK(!contains(page_with(changed(pointer, damage)), "<img"));
    }
}

} // namespace
} // namespace mpirepro::testing
