// What mpirepro says about each way to fail, in its output and under gdb.
#include "subjects.hpp"

namespace mpirepro::testing {
namespace {

Json captured(const std::string& way) {
    const Sandbox sandbox;
    return json_from(sandbox, explore_failing(way), 1);
}

bool passes_through(const Json& stack, const std::string& function, const std::string& place) {
    return std::ranges::any_of(stack, [&, line = line_at(place)](const Json& frame) {
        return frame.at("function") == function && frame.at("line") == line &&
               frame.at("file").get<std::string>().ends_with("failing.c");
    });
}

// The failure is rank 1's, in the function that main called.
void check_blames(const Json& failure, const std::string& function) {
    CAPTURE(failure);
    CHECK(failure.at("rank") == 1);
    CHECK(passes_through(failure.at("stack"), function, function));
    CHECK(passes_through(failure.at("stack"), "main", "main"));
}

TEST_CASE("a fault is captured with its signal and code and place") {
    const auto [way, signal, code] = GENERATE(
        table<std::string, std::string, std::string>({{"write_nowhere", "SIGSEGV", "SEGV_MAPERR"},
                                                      {"write_constant", "SIGSEGV", "SEGV_ACCERR"},
                                                      {"read_past_file", "SIGBUS", "BUS_ADRERR"},
                                                      {"jump_to_zero", "SIGSEGV", "SEGV_MAPERR"},
                                                      {"call_abort", "SIGABRT", ""}}));
    CAPTURE(way);
    const Json failure = captured(way).at("failure");
    CHECK(failure.at("kind") == "signal");
    CHECK(failure.at("signal") == signal);
    CHECK(failure.at("code") == (code.empty() ? Json() : Json(code)));
    CHECK(failure.at("top_frames").at(0) == way);
    check_blames(failure, way);
}

TEST_CASE("a fault has the address that was touched or jumped to and a sent signal has none") {
    CHECK(captured("write_nowhere")["failure"]["address"] == "0x40");
    CHECK(captured("jump_to_zero")["failure"]["address"] == "0x0");
    CHECK(captured("call_abort")["failure"]["address"].is_null());
}

TEST_CASE("a failed assertion is captured with its text") {
    const Json failure = captured("fail_assertion").at("failure");
    CHECK(failure.at("kind") == "assert");
    CHECK(failure.at("message") == R"(zero == 42 && "the answer")");
    CHECK(failure.at("top_frames").at(0) == "fail_assertion");
    check_blames(failure, "fail_assertion");
}

TEST_CASE("every thread of every rank has its stack") {
    const Json threads = captured("write_nowhere").at("threads");
    CAPTURE(threads);
    REQUIRE(threads.size() == 4);
    for (std::size_t index = 0; index < threads.size(); ++index) {
        CHECK(threads[index].at("rank") == index / 2);
        CHECK(threads[index].at("thread") == index % 2);
    }
    CHECK(passes_through(threads[0].at("stack"), "main", "last barrier"));
    CHECK(passes_through(threads[1].at("stack"), "stand_by", "stand_by"));
    CHECK(passes_through(threads[2].at("stack"), "write_nowhere", "write_nowhere"));
    CHECK(std::ranges::any_of(threads[3].at("stack"), [](const Json& frame) {
        return frame.at("function") == "stand_by" && frame.at("line") > 0;
    }));
}

TEST_CASE("a stack overflow is captured in the main thread and in another") {
    const Json failure = captured(GENERATE("recurse", "overflow_thread")).at("failure");
    CHECK(failure.at("signal") == "SIGSEGV");
    CHECK(failure.at("rank") == 1);
    CHECK(failure.at("top_frames") == Json{"recurse", "recurse", "recurse"});
    CHECK(passes_through(failure.at("stack"), "recurse", "recurse"));
}

TEST_CASE("an exit status is not taken for a signal") {
    const Json failure = captured("exit_early").at("failure");
    CHECK(failure.at("kind") == "exit");
    CHECK(failure.at("rank") == 1);
    CHECK(failure.at("exit_status") == 11);
    CHECK(failure.at("signal").is_null());
}

TEST_CASE("MPI_Abort is captured with its code and its caller") {
    const Json failure = captured("abort_job").at("failure");
    CHECK(failure.at("kind") == "exit");
    CHECK(failure.at("exit_status") == 7);
    check_blames(failure, "abort_job");
}

TEST_CASE("a program's own SIGSEGV handler runs and hides nothing of the crash") {
    const std::string way = GENERATE("handler_reraises", "handler_returns", "handler_is_one_shot");
    CAPTURE(way);
    const Json result = captured(way);
    const Json& failure = result.at("failure");
    CHECK(contains(result.at("stderr").get<std::string>(), "the program's own handler ran"));
    CHECK(failure.at("signal") == "SIGSEGV");
    CHECK(failure.at("code") == "SEGV_MAPERR");
    CHECK(failure.at("address") == "0x40");
    check_blames(failure, "write_nowhere");
}

TEST_CASE("a fault that the program's handler mends is no failure") {
    CHECK(json_from(Sandbox(), explore_failing("handler_recovers"), 0)["verdict"] == "pass");
}

TEST_CASE("a deadlock is captured with where each rank waits") {
    const Json result = captured("wait_for_ever");
    CHECK(result.at("failure").at("kind") == "hang");
    CHECK(result.at("failure").at("cause") == "deadlock");
    CHECK(result.at("threads").at(0).at("call") == "MPI_Barrier");
    CHECK(result.at("threads").at(2).at("call") == "MPI_Recv");
    CHECK(passes_through(result["threads"][2]["stack"], "wait_for_ever", "wait_for_ever"));
}

TEST_CASE("a livelock is captured in the thread that spins") {
    const Json failure = captured("spin_for_ever").at("failure");
    CHECK(failure.at("kind") == "hang");
    CHECK(failure.at("cause") == "livelock");
    check_blames(failure, "spin_for_ever");
}

TEST_CASE("a long loop is no livelock") {
    CHECK(json_from(Sandbox(), explore_failing("spin_for_long"), 0)["verdict"] == "pass");
}

// The sandbox ends a command after a minute.
TEST_CASE("hours of sleep take no time and move every clock") {
    const std::string command = "mpirepro explore --json --jobs 1 -n 2 --schedules 10 -- ";
    CHECK(json_from(Sandbox(), command + subject("sleeping"), 0)["schedules"] == 10);
}

// What gdb prints for the commands, which it reads once it has stopped.
std::string gdb_session(const Sandbox& sandbox, const std::string& command,
                        const std::string& gdb_commands, int status) {
    sandbox.write("gdb commands", "echo \\n=== stopped\\n\n" + gdb_commands);
    const CommandResult result = sandbox.run(command + " --gdb <'gdb commands'");
    CAPTURE(result);
    CHECK(result.status == status);
    REQUIRE(contains(result.out, "=== stopped"));
    return result.out.substr(result.out.find("=== stopped"));
}

TEST_CASE("replay with gdb stops at the failure in the failing rank") {
    const auto [way, place, rank] =
        GENERATE(table<std::string, std::string, int>({{"write_nowhere", "write_nowhere", 1},
                                                       {"fail_assertion", "fail_assertion", 1},
                                                       {"spin_for_ever", "spin_for_ever", 1},
                                                       {"wait_for_ever", "last barrier", 0}}));
    const Sandbox sandbox;
    const Json found = json_from(sandbox, explore_failing(way), 1);
    REQUIRE(found.at("failure").at("rank") == rank);
    const std::string said =
        gdb_session(sandbox, "mpirepro replay " + shell_word(found.at("schedule_file")),
                    "backtrace\nselect-frame function main\nprint rank\n", 1);
    CAPTURE(way, said);
    CHECK(contains(said, fmt::format("failing.c:{}\n", line_at(place))));
    CHECK(contains(said, fmt::format("$1 = {}\n", rank)));
}

TEST_CASE("run with gdb stops at the reported failure") {
    const auto [name, innermost] = GENERATE(table<std::string, std::string>(
        {{"fastbox-null-deref", "poll_active_fastboxes"}, {"lifo-livelock", "Lifo::push"}}));
    const std::string said =
        gdb_session(Sandbox(), "mpirepro run --defect --jobs 1 " + name, "backtrace\n", 0);
    CAPTURE(said);
    CHECK(contains(said, innermost));
}

} // namespace
} // namespace mpirepro::testing
