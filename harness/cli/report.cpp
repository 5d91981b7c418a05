// mpirepro report: merges saved results, and renders them.
#include "base/files.hpp"
#include "cli/recorder.hpp"
#include "output/merged_text.hpp"
#include "result/folder.hpp"
#include "result/merge.hpp"
#include "schedule/schedule_text.hpp"

namespace mpirepro::cli {
namespace {

void extract_schedules(MergedResults& merged, const std::filesystem::path& folder) {
    create_folder(folder);
    for (MergedTest& test : merged.tests)
        for (FailureRecord& failure : test.failures)
            if (!failure.schedule.empty())
                failure.schedule_name =
                    save_schedule_text(failure.schedule, folder,
                                       std::filesystem::path(failure.schedule_name).stem())
                        .filename();
}

} // namespace

ExitStatus report(const ReportArguments& arguments, bool json) {
    remove_reports(arguments.reports);
    const Janitor drafts = guard_drafts(arguments.extract, arguments.reports);
    std::vector<Result> results = load_results(arguments.paths);
    SavedFiles saved;
    for (const Result& result : results)
        saved.results.push_back(result.file);
    MergedResults merged = merge_results(std::move(results), Completeness::of_whole_searches);
    if (!arguments.extract.empty())
        extract_schedules(merged, arguments.extract);
    saved.error = write_reports(merged, arguments.reports);
    if (json)
        print_report_json(merged, saved);
    else
        print_merged(merged, arguments.extract);
    return conclude(arguments.exit_code ? exit_status_of(merged.verdict) : success, merged,
                    saved.error, json);
}

} // namespace mpirepro::cli
