// Parses the fixtures, as they are and as people mangle them, and small reports of each format.
#include "catch.hpp"

#include "report/function_name.hpp"
#include "report/parse_report.hpp"

#include <fmt/format.h>
#include <fstream>
#include <nlohmann/json.hpp>

using namespace mpirepro;

namespace {

using FunctionNames = std::vector<std::string>;

std::filesystem::path report_fixtures() {
    return std::filesystem::path(MPIREPRO_SOURCE_DIR) / "fixtures/reports";
}

std::vector<std::filesystem::path> sample_reports() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(report_fixtures()))
        if (entry.path().extension() == ".txt" || entry.path().extension() == ".html")
            files.push_back(entry.path());
    REQUIRE(files.size() >= 5);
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

std::string with_each_replaced(std::string_view text, char old, std::string_view replacement) {
    std::string result;
    for (const char& letter : text)
        result += letter == old ? replacement : std::string_view(&letter, 1);
    return result;
}

} // namespace

TEST_CASE("each sample report gives its expected signature") {
    for (std::filesystem::path file : sample_reports()) {
        CAPTURE(file);
        const Signature failure = read_report(file).failures.at(0);
        nlohmann::json found{{"kind", name_of(failure.kind)}, {"top_frames", top_frames(failure)}};
        if (failure.signal)
            found["signal"] = *failure.signal;
        if (failure.address)
            found["address"] = fmt::format("{:#x}", *failure.address);
        const auto expected =
            nlohmann::json::parse(std::ifstream(file.replace_extension(".expect.json")));
        for (const auto& item : expected.items())
            CHECK(found[item.key()].dump() == item.value().dump());
    }
}

TEST_CASE("line ends, blanks and encodings do not change a report") {
    for (const std::filesystem::path& file : sample_reports()) {
        CAPTURE(file);
        std::ifstream stream(file, std::ios::binary);
        const std::string text(std::istreambuf_iterator<char>(stream), {});
        std::string utf16 = "\xFF\xFE";
        for (const char letter : text)
            utf16 += {letter, '\0'};
        const auto expected = parse_report(text).failures;
        for (const std::string& variant :
             {with_each_replaced(text, '\n', "\r\n"), with_each_replaced(text, '\n', " \t\n\n"),
              with_each_replaced(text, '\n', " "), with_each_replaced(text, ' ', "\n"),
              with_each_replaced(text, ' ', "\xC2\xA0"), with_each_replaced(text, ' ', "\xA0"),
              "\xEF\xBB\xBF" + text, utf16})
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
