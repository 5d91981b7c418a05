// The verbs of the mpirepro command. Each returns its exit status, and throws std::runtime_error
// for bad usage or unreadable input.
#pragma once

#include "bisect/bisection.hpp"
#include "explore/reproduction.hpp"
#include "watch/watch_run.hpp"

namespace mpirepro::cli {

enum ExitStatus : std::uint8_t { success = 0, failure_found = 1, bad_usage = 2, cannot_tell = 125 };

inline ExitStatus exit_status_of(Verdict verdict) {
    return verdict == Verdict::pass   ? success
           : verdict == Verdict::fail ? failure_found
                                      : cannot_tell;
}

// Empty for one that is not wanted.
struct ReportFiles {
    std::filesystem::path junit;
    std::filesystem::path html;
};

struct OutputArguments {
    std::filesystem::path folder = "mpirepro-out";
    std::string name; // of the test in reports, in place of its command
    ReportFiles reports;
};

struct SearchArguments {
    std::uint64_t seed = 1;
    int jobs = available_cores();
    OutputArguments output;
    bool in_place = false;
    std::vector<std::string> strategies;
    bool no_shrink = false;
};

ExitStatus list(bool json);

struct RunArguments {
    std::vector<std::string> cases;
    std::vector<std::filesystem::path> programs; // in place of those of the same file names
    bool defect_only = false;
    bool fixed_only = false;
    bool gdb = false;
    SearchArguments search;
};
ExitStatus run(const RunArguments& arguments, bool json);

struct ReplayArguments {
    std::filesystem::path file;
    std::vector<std::string> command; // in place of the saved one
    bool gdb = false;
    bool in_place = false;
    OutputArguments output;
};
ExitStatus replay(const ReplayArguments& arguments, bool json);

// What is left out comes from the schedule named by `from`, or else is the default.
struct ExploreArguments {
    std::vector<std::string> command;
    std::optional<int> ranks;
    std::optional<std::uint64_t> schedules;
    std::optional<double> seconds;
    std::optional<std::string> check;
    std::optional<int> expected_exit;
    std::optional<std::string> buffering;
    std::vector<std::string> allowed; // besides the schedule's
    std::optional<double> stall_seconds;
    std::optional<double> timeout_seconds;
    std::filesystem::path from;
    std::optional<std::string> shard;
    bool exhaustive = false;
    bool keep_going = false;
    SearchArguments search;
};
ExitStatus explore(const ExploreArguments& arguments, bool json);

struct WatchArguments {
    WatchOptions options;
    std::uint64_t runs = 1;
    OutputArguments output;
};
ExitStatus watch(const WatchArguments& arguments, bool json);

struct ReportArguments {
    std::vector<std::filesystem::path> paths;
    ReportFiles reports;
    std::filesystem::path extract; // a folder for the schedules, or empty
    bool exit_code = false;
};
ExitStatus report(const ReportArguments& arguments, bool json);

struct NewArguments {
    std::string name;
    std::filesystem::path from;
    std::filesystem::path report; // in place of a schedule, with the next two
    std::uint64_t runs = 100;
    double timeout_seconds = WatchOptions{}.timeout_seconds;
    std::vector<std::string> command; // in place of the saved one
};
ExitStatus new_case(const NewArguments& arguments, bool json);

ExitStatus bisect(BisectOptions options, bool json);

// "-" is standard input.
ExitStatus triage(const std::filesystem::path& file, bool json);

// The job that a schedule was saved from, in the folder where its program is found.
Job job_of(const Schedule& schedule, const std::vector<std::string>& command);

} // namespace mpirepro::cli
