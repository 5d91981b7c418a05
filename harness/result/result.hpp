// What one search, replay, watch or side of a case came to, with all that it takes to show that
// on a machine without the program.
#pragma once

#include "explore/shard.hpp"
#include "report/signature.hpp"

#include <filesystem>

namespace mpirepro {

enum class Verdict : std::uint8_t; // see process/run.hpp

enum class Activity : std::uint8_t { explore, replay, watch, case_defect, case_fixed };

struct ThreadRecord {
    std::string who;   // "rank 2 thread 1", "ranks 0-3"
    std::string doing; // "MPI_Send", "waiting", or empty
    Stack stack;
};

struct FailureRecord {
    Signature signature;
    std::string headline; // "SIGSEGV at 0x10 in rank 1"
    std::string text;     // the explanation, as a terminal shows it but without colour
    // The lines of the user's own source that have a part in it, the most telling first.
    std::vector<Frame> places;
    std::vector<ThreadRecord> threads;
    std::optional<Signature> reported; // of a case: what its report has for this failure
    bool is_expected = false;          // a case's defect, reproduced as reported
    std::uint64_t runs = 1;            // that were seen to fail in this way
    std::string schedule_name;         // "ring-deadlock.schedule", or empty
    std::string schedule;              // the content of that file
    std::string timeline;              // one JSON value that only the page reads, or empty
};

struct WarningRecord {
    std::string message;
    std::vector<Frame> places;
};

// One of the things that make two searches the same: {"seed", "7"}.
struct Fact {
    std::string name;
    std::string value;

    bool operator==(const Fact&) const = default;
};

struct Result {
    Activity activity = Activity::explore;
    std::string name;          // of the program or case
    std::string title;         // the command with its ranks, or the case's title
    std::vector<Fact> subject; // what was tested: command, ranks, options
    std::vector<Fact> search;  // how: seed, budget, build. The shards of one search agree in these
    Shard shard;
    std::string machine;
    std::string finished; // "2024-01-01T12:00:00Z"

    Verdict verdict{};  // of a case's defect side: `pass` if it failed as reported
    std::string reason; // for `unknown`, and for a `fail` without a failure
    std::uint64_t runs = 0;
    std::uint64_t failed_runs = 0;
    std::uint64_t repeated_runs = 0; // besides `runs`: made to plan a shard, and counted by another
    double seconds = 0;
    std::string text; // all that the verb printed about it, without colour
    std::vector<FailureRecord> failures;
    std::vector<WarningRecord> warnings;
    std::string caveat; // what a reader of the merged results should know, or empty

    std::filesystem::path file; // that holds it
};

// The results of one subject: one result, or the shards of a search.
struct MergedTest {
    std::string name;          // unique among the tests: "ring -n 3", "lifo-livelock (fixed)"
    std::vector<Result> parts; // in the order of their shards; never empty
    std::vector<std::string> problems;   // lost, repeated and foreign shards: each rules out a pass
    std::vector<FailureRecord> failures; // equal ones as one, with their runs added up
    Verdict verdict{};
    std::uint64_t runs = 0;
    double seconds = 0;
};

struct MergedResults {
    std::vector<MergedTest> tests; // failed ones first, then unknown ones
    Verdict verdict{};
};

} // namespace mpirepro
