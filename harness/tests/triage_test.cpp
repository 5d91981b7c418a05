// mpirepro triage as a user runs it: the right case first, and none for a stranger.
#include "support.hpp"

using namespace mpirepro::testing;

namespace {

using CaseNames = std::vector<std::string>;

std::string report_fixture(const std::string& name) {
    return shell_word(source_folder / "fixtures/reports" / name);
}

CaseNames names_matched(const CommandResult& result) {
    CAPTURE(result);
    REQUIRE(result.status == 0);
    const Json answer = result.json();
    CaseNames names;
    for (const Json& match : answer.at("matches"))
        names.push_back(match.at("name"));
    return names;
}

CaseNames names_matching_trace(const std::string& signal, const CaseNames& functions) {
    std::string trace = "Program received signal " + signal + ", stopped.\n";
    for (std::size_t index = 0; index < functions.size(); ++index)
        trace += fmt::format("#{} 0x10 in {} () at a.c:1\n", index, functions[index]);
    const Sandbox sandbox;
    sandbox.write("trace", trace);
    return names_matched(sandbox.run("mpirepro triage --json - <trace"));
}

} // namespace

TEST_CASE("each original report matches its own cases, and no other") {
    const auto [file, names] = GENERATE(table<std::string, CaseNames>(
        {{"fastbox-null-deref.html", {"fastbox-null-deref"}},
         {"lifo-livelock.txt", {"lifo-livelock"}},
         {"object-magic-assert.txt", {"object-magic-assert"}},
         {"rma-unlock-segfault.txt", {"rma-unlock-segfault"}},
         {"sm-bus-error.txt", {"sm-alignment-bus-error", "sm-stale-segment"}}}));
    CHECK(names_matched(Sandbox().run("mpirepro triage --json " +
                                      report_fixture("originals/" + file))) == names);
}

TEST_CASE("triage prints the failure, the cause and the command") {
    const auto result =
        Sandbox().run("mpirepro triage " + report_fixture("originals/rma-unlock-segfault.txt"));
    CAPTURE(result);
    for (const char* part : {"SIGSEGV (SEGV_MAPERR) at 0x20", "ompi_osc_pt2pt_passive_unlock",
                             "could not rebuild", "mpirepro run rma-unlock-segfault --defect"})
        CHECK(contains(result.out, part));
}

TEST_CASE("an unrelated report matches nothing") {
    const Sandbox sandbox;
    for (const auto& entry :
         std::filesystem::directory_iterator(source_folder / "fixtures/reports/pasted"))
        if (entry.path().extension() == ".txt")
            CHECK(names_matched(sandbox.run("mpirepro triage --json " + shell_word(entry.path())))
                      .empty());
    CHECK(names_matching_trace("SIGBUS", {"mca_bml_r2_progress", "opal_progress", "ompi_mpi_init",
                                          "MPI_Init", "main"})
              .empty());
    CHECK(names_matching_trace("SIGSEGV", {"my_handler", "MPID_nem_mpich2_test_recv",
                                           "MPIDI_CH3I_Progress", "PMPI_Waitsome"})
              .empty());
    // The same place, but a hang.
    CHECK(names_matching_trace("SIGINT", {"poll_active_fboxes", "MPID_nem_mpich2_test_recv"})
              .empty());
}

TEST_CASE("the same crash in another program matches") {
    CHECK(names_matching_trace("SIGSEGV", {"poll_active_fboxes", "MPID_nem_mpich2_test_recv",
                                           "MPIDI_CH3I_Progress", "PMPI_Wait", "solve", "main"}) ==
          CaseNames{"fastbox-null-deref"});
}

TEST_CASE("mpirepro's own output of a case matches that case") {
    const std::string name = GENERATE("fastbox-null-deref", "lifo-livelock", "object-magic-assert",
                                      "rma-unlock-segfault", "sm-alignment-bus-error",
                                      "sm-stale-segment", "wait-lost-wakeup");
    const Sandbox sandbox;
    for (const std::string& command :
         {"run --defect --jobs 1 " + name, "replay --json mpirepro-out/" + name + ".schedule"})
        CHECK(names_matched(sandbox.run("mpirepro " + command + " | mpirepro triage --json -"))
                  .at(0) == name);
}

TEST_CASE("the explanation in mpirepro's JSON is not read as a second failure") {
    const CommandResult result =
        Sandbox().run("mpirepro explore --json -j1 -n 3 -- " + sample("bcast_as_barrier") +
                      " | mpirepro triage --json -");
    CHECK(result.json().at("failures").size() == 1);
}

TEST_CASE("a user's cases are known to triage") {
    const Sandbox sandbox;
    const std::string report = report_fixture("pasted/glibc_double_free.txt");
    sandbox.run("mpirepro explore -n 3 --jobs 1 -- " + sample("eager_ring") + " >found.txt\n" +
                "mpirepro new ring --from mpirepro-out/*.schedule\n" +
                "mpirepro new unload --report " + report + " -- true");
    CHECK(names_matched(sandbox.run("mpirepro triage --json found.txt")) == CaseNames{"ring"});
    CHECK(names_matched(sandbox.run("mpirepro triage --json " + report)) == CaseNames{"unload"});
}

TEST_CASE("triage answers none for a log without a failure, and refuses what it cannot read") {
    const Sandbox sandbox;
    const auto healthy = sandbox.run("echo all done | mpirepro triage --json -");
    CHECK(names_matched(healthy).empty());
    CHECK(healthy.json()["failure"]["kind"] == "none");
    const auto endless = sandbox.run("mpirepro triage - </dev/zero");
    CHECK(endless.status == 2);
    CHECK(contains(endless.err, "standard input: it is larger than 128 MiB"));
}
