// Parses the fixtures, as they are and as people mangle them, and small reports of each format.
#include "catch.hpp"
#include "report_messes.hpp"

#include "report/function_name.hpp"
#include "report/parse_report.hpp"

#include <fmt/format.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

using namespace mpirepro;
using namespace mpirepro::testing;

namespace {

using FunctionNames = std::vector<std::string>;

std::filesystem::path report_fixtures() {
    return std::filesystem::path(MPIREPRO_SOURCE_DIR) / "fixtures/reports";
}

std::vector<std::filesystem::path> sample_reports(const char* folder = "") {
    std::vector<std::filesystem::path> files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(report_fixtures() / folder))
        if (entry.path().extension() == ".txt" || entry.path().extension() == ".html")
            files.push_back(entry.path());
    REQUIRE(files.size() >= 5);
    std::ranges::sort(files);
    return files;
}

std::vector<Signature> original_failures(const char* name) {
    return read_report(report_fixtures() / "originals" / name).failures;
}

Signature only_failure_in(std::string_view text) {
    const Report report = parse_report(text);
    REQUIRE(report.failures.size() == 1);
    return report.failures.front();
}

FunctionNames functions_in(const Stack& stack) {
    FunctionNames names;
    for (const Frame& frame : stack)
        names.push_back(frame.function);
    return names;
}

Stack stack_of_functions(const FunctionNames& names) {
    Stack stack;
    for (const std::string& name : names)
        stack.push_back({name});
    return stack;
}

std::string bytes_in(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

// The first failure, under the keys of an .expect.json.
nlohmann::json facts_in(std::string_view text) {
    const Report report = parse_report(text);
    const Signature failure = report.failures.empty() ? Signature{} : report.failures.front();
    const auto or_null = [](const auto& value) {
        return value ? nlohmann::json(*value) : nlohmann::json();
    };
    nlohmann::json facts{{"kind", name_of(failure.kind)},
                         {"rank", or_null(failure.rank)},
                         {"exit_status", or_null(failure.exit_status)},
                         {"message", or_null(failure.message)},
                         {"signal", or_null(failure.signal)},
                         {"code", or_null(failure.code)},
                         {"address", nullptr},
                         {"top_frames", top_frames(failure)}};
    if (failure.address)
        facts["address"] = fmt::format("{:#x}", *failure.address);
    if (failure.cause)
        facts["cause"] = name_of(*failure.cause);
    return facts;
}

std::string repeated(std::string_view piece, std::size_t bytes) {
    std::string text;
    while (text.size() < bytes)
        text += piece;
    return text;
}

} // namespace

TEST_CASE("each sample report gives its expected signature") {
    for (std::filesystem::path file : sample_reports()) {
        CAPTURE(file);
        nlohmann::json found = facts_in(bytes_in(file));
        auto expected = nlohmann::json::parse(bytes_in(file.replace_extension(".expect.json")));
        expected.erase("source");
        for (const auto& item : expected.items())
            CHECK(found[item.key()].dump() == item.value().dump());
    }
}

TEST_CASE("any mess on any report, alone or with others, gives the clean result") {
    const auto stages = stages_of_messes();
    std::mt19937 random(5);
    for (const std::filesystem::path& file : sample_reports()) {
        if (file.extension() == ".html")
            continue;
        const std::string clean = bytes_in(file);
        std::vector<std::vector<Mess>> combinations;
        for (const auto& stage : stages)
            for (const Mess& mess : stage)
                combinations.push_back({mess});
        for (int count = 0; count < 20; ++count) {
            combinations.emplace_back();
            for (const auto& stage : stages)
                if (random() % 3 == 0)
                    combinations.back().push_back(stage[random() % stage.size()]);
        }
        // A label may add a rank.
        nlohmann::json expected = facts_in(clean);
        expected.erase("rank");
        for (const std::vector<Mess>& combination : combinations) {
            std::string text = clean;
            std::string messes;
            for (const Mess& mess : combination) {
                text = mess.apply(text);
                messes += mess.name + "; ";
            }
            nlohmann::json found = facts_in(text);
            found.erase("rank");
            CAPTURE(file, messes);
            CHECK(found.dump() == expected.dump());
        }
    }
}

TEST_CASE("lines that a terminal folded in mid-word are joined") {
    for (const char* file :
         {"originals/object-magic-assert.txt", "pasted/gdb_all_threads_hang.txt",
          "pasted/ompi_tag_output_interleaved.txt", "formats/mvapich_backtrace.txt"}) {
        CAPTURE(file);
        const std::string clean = bytes_in(report_fixtures() / file);
        CHECK(facts_in(folded_at(80, clean)).dump() == facts_in(clean).dump());
    }
}

TEST_CASE("labels tell the rank, and keep apart ranks that write at once") {
    const auto [one, other] = GENERATE(
        table<std::string, std::string>({{"[5] ", "[12] "},
                                         {" 5: ", "12: "},
                                         {"7: [5] ", "7: [12] "},
                                         {"[1,5]<stderr>:", "[1,12]<stdout>:"},
                                         {"[job-a-9@1,5]<stderr>: ", "[job-a-9@1,12]<stderr>: "}}));
    const auto failures = parse_report(fmt::format("{0}Program received signal SIGFPE: bad\n"
                                                   "{1}Program received signal SIGBUS: bad\n"
                                                   "{1}#0 0x10 in theirs\n{0}#0 0x20 in ours\n"
                                                   "{1}#1 0x30 in them\n{0}#1 0x40 in us\n",
                                                   one, other))
                              .failures;
    REQUIRE(failures.size() == 2);
    CHECK(failures[0].rank == 5);
    CHECK(top_frames(failures[0]) == FunctionNames{"ours", "us"});
    CHECK(failures[1].rank == 12);
    CHECK(top_frames(failures[1]) == FunctionNames{"theirs", "them"});
}

TEST_CASE("CTest's number is no rank, and a program's own labels do not scatter a trace") {
    CHECK(!only_failure_in("7: Test command: a\n8: ok\n7: a: a.c:3: f: Assertion `n' failed.\n")
               .rank);
    const Signature failure = only_failure_in("[n:7] Signal: Segmentation fault (11)\n[0] step 1\n"
                                              "[n:7] [ 0] /opt/application/bin/a(left+0x1)[0x10]\n"
                                              "[1] step 1\n[n:7] [ 1] a(main+0x1)[0x20]\n");
    CHECK(!failure.rank);
    CHECK(top_frames(failure) == FunctionNames{"left", "main"});
    CHECK(!only_failure_in("[0] the last step before the trace is done, with a residual of 3e-9\n" +
                           bytes_in(report_fixtures() / "originals/rma-unlock-segfault.txt"))
               .rank);
}

TEST_CASE("a failure is read once and whole, wherever in a long log it lies") {
    const std::string report = bytes_in(report_fixtures() / "originals/rma-unlock-segfault.txt");
    const Signature expected = only_failure_in(report);
    // Around the ends of the pieces and windows that a long text is read in.
    for (const std::size_t kibibytes : {512U, 1920U, 2048U, 2432U, 2560U}) {
        const std::string noise =
            repeated("step 12 of 5000 is done, residual 3e-9\n", kibibytes << 10U);
        CHECK(only_failure_in(noise.substr(1000).append(report).append(noise)) == expected);
    }
}

TEST_CASE("a flood of noise does not hide a failure, and a flood of failures is cut short") {
    const std::string assertion = "a: a.c:3: f: Assertion `n' failed.\n";
    const std::string noise =
        repeated("srun: error: n1: task 0: Exited with exit code 1\n", 100'000);
    CHECK(only_failure_in(noise + assertion).kind == FailureKind::assertion);
    CHECK(parse_report(repeated(assertion, 100'000)).failures.size() == report_failures_max);
}

TEST_CASE("a stop at a breakpoint is no failure, and a hang is in the thread that calls MPI") {
    CHECK(parse_report("Breakpoint 1, f () at a.c:3\n(gdb) bt\n#0  f () at a.c:3\n")
              .failures.empty());
    const Signature hang = only_failure_in(
        "Thread 2 (LWP 9):\n#0  spin () at a.c:3\n#1  0x10 in PMPI_Recv () from libmpi.so\n"
        "Thread 1 (LWP 8):\n#0  pthread_join () from libc.so.6\n#1  0x20 in main () at a.c:9\n");
    CHECK(top_frames(hang) == FunctionNames{"spin", "PMPI_Recv"});
}

TEST_CASE("line ends, blanks and encodings change no frame of the originals") {
    for (const std::filesystem::path& file : sample_reports("originals")) {
        CAPTURE(file);
        const std::string text = bytes_in(file);
        const auto expected = parse_report(text).failures;
        for (const std::string& variant :
             {with_each_replaced(text, '\n', "\r\n"), with_each_replaced(text, '\n', " \t\n\n"),
              with_each_replaced(text, '\n', " "), with_each_replaced(text, ' ', "\n"),
              with_each_replaced(text, ' ', "\xC2\xA0"), with_each_replaced(text, ' ', "\xA0"),
              "\xEF\xBB\xBF" + text, as_utf16(false).apply(text)})
            CHECK(parse_report(variant).failures == expected);
    }
}

TEST_CASE("a Visual Studio call stack is read whole") {
    const auto failures = original_failures("lifo-livelock.txt");
    REQUIRE(failures.size() == 1);
    CHECK(functions_in(failures[0].stack) ==
          FunctionNames{"opal_atomic_lifo_push", "ompi_free_list_grow", "ompi_rb_tree_init",
                        "mca_mpool_base_tree_init", "mca_mpool_base_open",
                        "ompi_info_register_components", "main", "__tmainCRTStartup",
                        "mainCRTStartup", "", ""});
    CHECK(failures[0].stack[2] == Frame{"ompi_rb_tree_init", "", 77, "ompi_info.exe"});
}

TEST_CASE("a wrapped Open MPI trace is read whole, and one gdb frame is no second failure") {
    const auto failures = original_failures("rma-unlock-segfault.txt");
    REQUIRE(failures.size() == 1);
    CHECK(failures[0].code == "SEGV_MAPERR");
    FunctionNames names = functions_in(failures[0].stack);
    REQUIRE(names.size() == 18);
    names.erase(names.begin() + 11, names.begin() + 15); // anonymising broke their mangling
    CHECK(names == FunctionNames{"", "", "ompi_osc_pt2pt_progress", "opal_progress",
                                 "ompi_osc_pt2pt_passive_unlock", "", "ompi_osc_pt2pt_progress",
                                 "opal_progress", "ompi_osc_pt2pt_module_unlock", "PMPI_Win_unlock",
                                 "MPI::Win::Unlock", "main", "__libc_start_main",
                                 "wxAppBase::MainLoop"});
    CHECK(failures[0].stack[1].module == "mca_osc_pt2pt.so");
}

TEST_CASE("an assertion and its SIGABRT are one failure for each rank") {
    const auto failures = original_failures("object-magic-assert.txt");
    REQUIRE(failures.size() == 2);
    CHECK(failures[0] == failures[1]);
    CHECK(failures[0].message == "((0xdeafbeedULL << 32) + 0xdeafbeedULL) == ((opal_object_t *) "
                                 "(&mca_coll_libnbc_component.active_requests))->obj_magic_id");
    CHECK(functions_in(failures[0].stack) ==
          FunctionNames{"", "gsignal", "abort", "", "__assert_fail", "", "mca_base_component_close",
                        "", "mca_base_framework_components_open", "mca_base_framework_open",
                        "ompi_mpi_init", "MPI_Init", "", "", "__libc_start_main"});
}

TEST_CASE("an HTML mail gives both threads of a gdb session, templates included") {
    const auto failures = original_failures("fastbox-null-deref.html");
    REQUIRE(failures.size() == 1);
    const Stack& stack = failures[0].stack;
    REQUIRE(stack.size() == 15);
    CHECK(stack[2] == Frame{"MPIDI_CH3I_Progress", "ch3_progress.c", 333});
    CHECK(stack[8].function == "boost::_bi::list1<boost::reference_wrapper<DataflowScheduler> >::"
                               "operator()<void (*)(DataflowScheduler&), boost::_bi::list0>");
    CHECK(stack[13] == Frame{"clone", "", 0, "libc.so.6"});
    REQUIRE(failures[0].other_threads.size() == 1);
    const Stack& other = failures[0].other_threads[0];
    REQUIRE(other.size() == 13);
    CHECK(other[0].function == "poll_active_fboxes");
    CHECK(other[0].line == 43);
    CHECK(other[3] == Frame{"PMPI_Request_get_status", "request_get_status.c", 110});
}

TEST_CASE("four macOS crash logs take up the two notices before them") {
    const auto failures = original_failures("sm-bus-error.txt");
    REQUIRE(failures.size() == 4);
    for (std::size_t index = 0; index < failures.size(); ++index) {
        CAPTURE(index);
        const Signature& failure = failures[index];
        const bool jumped_to_null = index % 2 == 1;
        CHECK(failure.address == (jumped_to_null ? 0 : 0xfdff8018));
        CHECK(failure.signal.value_or("") == (index < 2 ? "SIGBUS" : ""));
        CHECK(failure.code.value_or("") == (index < 2 ? "BUS_ADRALN" : ""));
        CHECK(functions_in(failure.stack) ==
              FunctionNames{jumped_to_null ? "" : "mca_btl_sm_component_progress",
                            "mca_bml_r2_progress", "opal_progress", "mca_oob_tcp_msg_wait",
                            "mca_oob_tcp_recv", "mca_oob_recv_packed", "orte_gpr_proxy_put",
                            "orte_soh_base_set_proc_soh", "ompi_mpi_init", "MPI_Init", "init_model",
                            "main", "_start", "start"});
    }
    CHECK(failures[2].stack[10] == Frame{"init_model", "model.c", 16, "nm"});
}

TEST_CASE("the traces of two ranks may interleave") {
    const auto failures = parse_report("[n1:7] *** Process received signal ***\n"
                                       "[n1:8] *** Process received signal ***\n"
                                       "[n1:8] Signal: Bus error (7)\n"
                                       "[n1:7] Signal: Segmentation fault: 11 (11)\n"
                                       "[n1:7] Failing at address: (nil)\n"
                                       "[n1:8] [ 0] /my apps/a(left+0x1)[0x10]\n"
                                       "[n1:7] [ 0] 0 b 0x0000000100000f2e _Z5righti + 14\n")
                              .failures;
    REQUIRE(failures.size() == 2);
    CHECK(failures[0].signal == "SIGSEGV");
    CHECK(failures[0].address == 0);
    CHECK(failures[0].stack == Stack{{"right", "", 0, "b"}});
    CHECK(failures[1].signal == "SIGBUS");
    CHECK(failures[1].stack == Stack{{"left", "", 0, "a"}});
}

TEST_CASE("an old Open MPI trace may have frames") {
    const Signature failure =
        only_failure_in("Signal:11 info.si_errno:0(Success) si_code:1(SEGV_MAPERR)\n"
                        "Failing at addr:0x8\n[0] func:/lib/libopal.so.0 [0x2a95]\n"
                        "[1] func:./app(solve+0x1c) [0x4008]\n*** End of error message ***\n");
    CHECK(failure.signal == "SIGSEGV");
    CHECK(failure.address == 8);
    CHECK(functions_in(failure.stack) == FunctionNames{"", "solve"});
}

TEST_CASE("gdb's failing thread is the one that it names, and an interruption is no crash") {
    const std::string threads = "(gdb) thread apply all bt\n"
                                "Thread 2 (Thread 0x7f (LWP 9) \"a\"):\n#0  work (n=1) at a.c:3\n"
                                "Thread 1 (Thread 0x7e (LWP 8) \"a\"):\n#0  main () at a.c:9\n";
    const Signature crash = only_failure_in("Thread 2 \"a\" received signal SIGFPE.\n" + threads);
    CHECK(crash.signal == "SIGFPE");
    CHECK(crash.stack == Stack{{"work", "a.c", 3}});
    CHECK(crash.other_threads == std::vector<Stack>{Stack{{"main", "a.c", 9}}});
    const Signature hang = only_failure_in("Program received signal SIGINT.\n" + threads);
    CHECK(hang.kind == FailureKind::hang);
    CHECK(hang.stack == Stack{{"main", "a.c", 9}});
}

TEST_CASE("an assertion does not take up a crash with another signal") {
    const auto failures = parse_report("a: a.c:3: f: Assertion `c != 'x'' failed.\n"
                                       "[n1:7] Signal: Segmentation fault (11)\n")
                              .failures;
    REQUIRE(failures.size() == 2);
    CHECK(failures[0].message == "c != 'x'");
    CHECK(failures[1].kind == FailureKind::signal);
}

TEST_CASE("HTML entities are decoded, and deep nesting is harmless") {
    const Signature failure = only_failure_in(
        "<html><style>p { }</style>" + with_each_replaced(std::string(50'000, 'x'), 'x', "<div>") +
        "#0&nbsp; f&lt;int&gt; () at <b>a</b>.c:3<o:p></o:p><br>#1 main () at a.c:9");
    CHECK(failure.stack == Stack{{"f<int>", "a.c", 3}, {"main", "a.c", 9}});
}

TEST_CASE("text without a failure gives none") {
    for (const char* text : {"", "All 12 tests passed.", "See #0 and #1 (both fixed).",
                             "[node:12] step 4 done\n", "It is in msmpi.dll!MPI_Send(), I think."})
        CHECK(parse_report(text).failures.empty());
}

TEST_CASE("an unreadable report is an error that names the file and the cause") {
    using Catch::Matchers::EndsWith;
    CHECK_THROWS_WITH(read_report(report_fixtures() / "absent"),
                      EndsWith("absent: No such file or directory"));
    CHECK_THROWS_WITH(read_report(report_fixtures()), EndsWith("reports: Is a directory"));
    CHECK_THROWS_WITH(read_report("/dev/zero"), EndsWith("zero: it is larger than 128 MiB"));
}

TEST_CASE("a function has one plain name") {
    const auto [symbol, name] = GENERATE(table<std::string, std::string>({
        {"f", "f"},
        {"poll.constprop.0.cold", "poll"},
        {"memcpy@@GLIBC_2.14", "memcpy"},
        {"_ZN1a12_GLOBAL__N_14pollEv.isra.0", "a::poll"},
        {"_ZN1a4nameB5cxx11Ev", "a::name"},
        {"_Z3maxIiET_S0_S0_", "max<int>"},
        {"_ZZN1a3runEiENKUlvE0_clEv", "a::run::{lambda}::operator()"},
        {"_ZZN1a3runEiENK3$_0clEv", "a::run::{lambda}::operator()"},
        {"_ZZNK1a3getEvENKUlvE_clEv", "a::get::{lambda}::operator()"},
        {"_ZN1aD2Ev", "a::~a"},
        {"_ZNK1altERKS_", "a::operator<"},
        {"_ZNK1acvbEv", "a::operator bool"},
        {"_Znwm", "operator new"},
        {"std::vector<int> const& a::cooperator(int (*)(void)) const", "a::cooperator"},
        {"a::operators(int)", "a::operators"},
    }));
    CHECK(plain_function_name(symbol) == name);
}

TEST_CASE("machinery is left out, but not the program that the agent calls") {
    CHECK(functions_in(without_machinery(stack_of_functions(
              {"handler", "<signal handler called>", "raise", "abort", "", "__assert_fail", "check",
               "", "main"}))) == FunctionNames{"check", "", "main"});
    const Stack stack{{"syscall", "", 0, "libc.so.6"},
                      {"wait", "", 0, "libmpirepro_agent.so"},
                      {"__tsan_atomic64_load"},
                      {"std::__atomic_base<long>::load"},
                      {"push"},
                      {"worker"},
                      {"mpirepro::agent::start_thread"}};
    CHECK(functions_in(without_machinery(stack)) == FunctionNames{"push", "worker"});
}
