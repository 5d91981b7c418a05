// Leaves a verb's schedules, results and reports on the disk.
//
// A file that cannot be written does not stop the verb: it still tells what it found, and then
// ends with that error.
#pragma once

#include "cli/verbs.hpp"
#include "output/json.hpp"
#include "process/janitor.hpp"
#include "result/result.hpp"

namespace mpirepro::cli {

// Writes those that were asked for. Returns the first error, or nothing.
std::string write_reports(const MergedResults& merged, const ReportFiles& files);
// So that a verb which ends early leaves no report of an earlier run.
void remove_reports(const ReportFiles& files);

// Clears away what is half written, there and beside the reports, if the verb is killed.
Janitor guard_drafts(const std::filesystem::path& folder, const ReportFiles& files);

// A verb's last step: prints annotations, and the error if there was one.
ExitStatus conclude(ExitStatus status, const MergedResults& merged, const std::string& error,
                    bool json);

class Recorder {
public:
    explicit Recorder(OutputArguments output);

    // Before the work: leaves an `unknown` in the result's place, for the case that we are killed.
    void announce(Result result);
    // Saves the schedule, and gives it to the failure's record.
    void save(Reproduction& reproduction, const std::string& stem, FailureRecord& record);
    void keep(Result result);

    // After the last result, and before the verb prints its JSON.
    const SavedFiles& finish();
    ExitStatus conclude(ExitStatus status, bool json) const;

private:
    void stamp(Result& result) const;

    OutputArguments output_;
    Janitor drafts_;
    std::filesystem::path announcement_;
    std::vector<Result> results_;
    MergedResults merged_;
    SavedFiles saved_;
};

} // namespace mpirepro::cli
