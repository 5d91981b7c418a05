// The public API and its Catch2 matchers.
#include "subjects.hpp"

#include <csignal>
#include <future>
#include <mpirepro/catch.hpp>

namespace mpirepro::testing {
namespace {

using api::fails_with;
using api::survives;

api::Result explore_in(const Sandbox& sandbox, api::Command command, api::ExploreOptions options) {
    command.front() = build_folder / "tests" / command.front();
    options.jobs = 1;
    options.schedules = options.schedules.value_or(20);
    options.context.directory = sandbox.folder();
    return api::explore(command, options);
}

api::Result failure_by(const Sandbox& sandbox, const std::string& way) {
    return explore_in(sandbox, {"subjects/failing", way}, {.ranks = 2});
}

// What a matcher says, with what it prints meanwhile.
std::pair<bool, std::string> answer_and_print(const api::ResultMatcher& matcher,
                                              const api::Result& result) {
    const std::ostringstream printed;
    std::streambuf* const real = std::cerr.rdbuf(printed.rdbuf());
    const bool matches = matcher.match(result);
    std::cerr.rdbuf(real);
    return {matches, printed.str()};
}

TEST_CASE("the API finds a deadlock, replays it, and sees the fix") {
    const Sandbox sandbox;
    const api::Result found = explore_in(sandbox, {"samples/eager_ring"}, {.ranks = 3});
    REQUIRE_THAT(found, fails_with({.cause = api::HangCause::deadlock, .function = "shift_edge"}));
    CHECK_THAT(found, api::fails() && !survives() && !api::fails_as_reported());
    CHECK(found.threads.size() == 3);
    CHECK(found.schedule_file == sandbox.folder() / "mpirepro-out/eager_ring-deadlock.schedule");

    const api::Result again = api::replay(found.schedule_file, {.context = {sandbox.folder()}});
    CHECK_THAT(again, fails_with({.kind = api::FailureKind::hang}));
    CHECK(again.event_hash.value() == found.event_hash.value());
    CHECK_THAT(explore_in(sandbox, {"samples/eager_ring-fixed"}, {.from = found.schedule_file}),
               survives() && !api::fails());
}

TEST_CASE("a failed assertion shows the explanation, and a command that replays from anywhere") {
    const Sandbox sandbox;
    const api::Result found =
        explore_in(sandbox, {"samples/eager_ring"}, {.ranks = 3, .out = "-it's $HOME"});
    const std::string shown = Catch::Detail::stringify(found);
    CHECK(shown == sandbox
                       .run(fmt::format("mpirepro explore -j1 -n 3 --schedules 20 {} -- {}",
                                        shell_word("--out=-it's $HOME"), sample("eager_ring")))
                       .out);
    const auto [matches, printed] = answer_and_print(survives(), found);
    CHECK_FALSE(matches);
    CHECK(contains(printed, found.command + "\n"));
    CHECK(answer_and_print(!survives(), found) == std::pair(true, std::string()));
    CHECK(json_from(sandbox, "cd / && " + found.command + " --json", 1)["event_hash"] ==
          fmt::format("{:016x}", found.event_hash.value()));
}

TEST_CASE("each member of a signature has to fit") {
    const Sandbox sandbox;
    const api::Result crash = failure_by(sandbox, "write_nowhere");
    const api::Signature exact{.kind = api::FailureKind::signal,
                               .rank = 1,
                               .signal = SIGSEGV,
                               .code = "SEGV_MAPERR",
                               .address = 0x40,
                               .function = "write_nowhere"};
    CHECK_THAT(crash, fails_with(exact));
    CHECK(api::describe(exact) == "{kind: signal, rank: 1, signal: SIGSEGV, code: SEGV_MAPERR, "
                                  "address: 0x40, function: write_nowhere}");
    CHECK(crash.failures.at(0).stack.at(0).line == line_at("write_nowhere"));
    for (const api::Signature& other :
         std::vector<api::Signature>{{.kind = api::FailureKind::exit},
                                     {.cause = api::HangCause::deadlock},
                                     {.rank = 0},
                                     {.signal = SIGBUS},
                                     {.code = "SEGV_ACCERR"},
                                     {.address = 0},
                                     {.exit_status = 0},
                                     {.check = "any"},
                                     {.message = "any"},
                                     {.function = "nowhere"},
                                     {.function = "MPI_Recv"}})
        CHECK_THAT(crash, !fails_with(other));
    CHECK_THAT(failure_by(sandbox, "fail_assertion"),
               fails_with({.kind = api::FailureKind::assertion, .message = "the answer"}));
    CHECK_THAT(failure_by(sandbox, "abort_job"),
               fails_with({.kind = api::FailureKind::exit, .exit_status = 7}));
    CHECK_THAT(
        explore_in(sandbox, {"samples/wildcard_heap_overflow"}, {.ranks = 3, .schedules = 200}),
        fails_with({.kind = api::FailureKind::sanitizer}));
}

TEST_CASE("no matcher gives an answer for the verdict unknown, however it is negated") {
    const Sandbox sandbox;
    const api::Result unknown =
        api::explore({"true"}, {.ranks = 1, .jobs = 1, .context = {sandbox.folder()}});
    REQUIRE(unknown.verdict == api::Verdict::unknown);
    CHECK(contains(unknown.reason, "without loading minimpi"));
    for (const api::ResultMatcher& matcher :
         {survives(), api::survives_exhaustively(), api::fails(), fails_with({}),
          api::fails_as_reported()}) {
        CHECK_THROWS_AS(matcher.match(unknown), api::NoVerdict);
        CHECK_THROWS_AS((!matcher).match(unknown), api::NoVerdict);
        CHECK_THROWS_WITH((!(matcher || matcher)).match(unknown), unknown.explanation);
    }
}

TEST_CASE("the API's options reach the search") {
    const Sandbox sandbox;
    const api::Result pinned = explore_in(sandbox, {"samples/eager_ring"},
                                          {.ranks = 3,
                                           .schedules = 7,
                                           .time = std::chrono::minutes(1),
                                           .seed = 5,
                                           .buffering = api::Buffering::always});
    CHECK_THAT(pinned, survives() && !api::survives_exhaustively());
    CHECK(pinned.schedules == 7);
    CHECK(contains(pinned.explanation, "seed 5"));
    CHECK_THAT(explore_in(sandbox, {"samples/eager_ring-fixed"}, {.ranks = 3, .exhaustive = true}),
               api::survives_exhaustively());
    CHECK_THAT(explore_in(sandbox, {"samples/eager_ring-fixed"}, {.ranks = 3, .check = "false"}),
               fails_with({.kind = api::FailureKind::check}));

    sandbox.compile("reader.c", text_of(source_folder / "fixtures/files/reader.c"));
    const api::Result read = api::explore({"./reader"}, {.ranks = 1,
                                                         .jobs = 1,
                                                         .expect_exit = 3,
                                                         .stall = api::Seconds(7.5),
                                                         .timeout = std::chrono::seconds(99),
                                                         .input = "stop!",
                                                         .context = {sandbox.folder()}});
    CHECK_THAT(read, fails_with({.exit_status = 4}));
    CHECK(read.output == "stop!");
    const Json saved = Json::parse(text_of(read.schedule_file));
    CHECK(saved["expect_exit"] == 3);
    CHECK(saved["stall_seconds"] == 7.5);
    CHECK(saved["timeout_seconds"] == 99);
    CHECK_THAT(api::explore(
                   {"sh", "-c", "test \"$WORD\" = 'a b' && exec ./reader"},
                   {.ranks = 1, .schedules = 1, .context = {sandbox.folder(), {{"WORD", "a b"}}}}),
               survives());
}

TEST_CASE("the API names a misuse, and can allow it") {
    const Sandbox sandbox;
    const api::Command command{"samples/misuse-messages", "integers_as_reals", "faulty"};
    CHECK_THAT(explore_in(sandbox, command, {.ranks = 2}),
               fails_with({.kind = api::FailureKind::mpi_error, .check = "type-mismatch"}));
    CHECK_THAT(explore_in(sandbox, command, {.ranks = 2, .allow = {"type-mismatch"}}), survives());
}

TEST_CASE("the API throws for bad input, with the cause") {
    const auto error_of = [](const std::function<void()>& call) -> std::string {
        try {
            call();
        } catch (const api::Error& error) {
            return error.what();
        }
        return "nothing was thrown";
    };
    CHECK(contains(error_of([] { api::explore({"./absent"}, {.ranks = 1}); }),
                   "no program ./absent"));
    CHECK(contains(error_of([] { api::explore({"true"}, {}); }), "number of ranks"));
    CHECK(contains(error_of([] { api::replay("--gdb"); }), "cannot read ./--gdb"));
    CHECK(contains(error_of([] { api::run_case("absent"); }), "unknown case 'absent'"));
    CHECK(
        contains(error_of([] { api::replay("file", {.context = {"/no/folder"}}); }), "/no/folder"));
}

TEST_CASE("the API serves several threads of a caller that ignores its children") {
    const Sandbox sandbox;
    const auto search = [&] { return explore_in(sandbox, {"samples/eager_ring"}, {.ranks = 3}); };
    const auto before = std::signal(SIGCHLD, SIG_IGN);
    auto other = std::async(std::launch::async, search);
    const api::Result mine = search();
    const api::Result theirs = other.get();
    CHECK(std::signal(SIGCHLD, before) == SIG_IGN);
    CHECK_THAT(mine, api::fails());
    CHECK(mine.event_hash.value() == theirs.event_hash.value());
}

} // namespace
} // namespace mpirepro::testing
