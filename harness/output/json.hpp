// The one JSON object that each verb prints under --json. docs/interface.md lists the keys.
#pragma once

#include "bisect/bisection.hpp"
#include "case/check_case.hpp"
#include "case/nearest.hpp"

namespace mpirepro {

struct MergedResults;

// What a verb left on the disk, and what it could not.
struct SavedFiles {
    std::vector<std::filesystem::path> results;
    std::string error;
};

void print_cases_json(const std::vector<Case>& cases);
void print_run_json(const std::vector<CaseReport>& reports, const SavedFiles& saved);
void print_explore_json(const Exploration& exploration, const ExploreOptions& options,
                        const SavedFiles& saved);
// `as_reported` is empty unless the schedule is one of a reported case.
void print_replay_json(const RunResult& result, std::optional<bool> as_reported,
                       const std::vector<std::string>& writes_elsewhere, const SavedFiles& saved);
void print_triage_json(const std::vector<Signature>& failures,
                       const std::vector<NearCase>& matches);
void print_watch_json(const WatchTally& tally, const SavedFiles& saved);
void print_report_json(const MergedResults& merged, const SavedFiles& saved);
void print_new_json(const std::filesystem::path& folder);
void print_bisect_json(const Bisection& result);
void print_error_json(std::string_view message);

} // namespace mpirepro
