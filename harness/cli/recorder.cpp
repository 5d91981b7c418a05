// Leaves a verb's schedules, results and reports on the disk.
#include "cli/recorder.hpp"

#include "base/draft.hpp"
#include "base/files.hpp"
#include "output/annotations.hpp"
#include "output/junit.hpp"
#include "output/terminal.hpp"
#include "page/page.hpp"
#include "result/folder.hpp"
#include "result/merge.hpp"
#include "schedule/schedule_text.hpp"

#include <ctime>
#include <fmt/core.h>
#include <sys/utsname.h>

namespace mpirepro::cli {
namespace {

void try_writing(std::string& first_error, const std::function<void()>& write) {
    try {
        write();
    } catch (const std::runtime_error& error) {
        if (first_error.empty())
            first_error = error.what();
    }
}

void write_report(const std::filesystem::path& file, std::string_view text) {
    if (file.has_parent_path())
        create_folder(file.parent_path());
    replace_file(file, text);
}

std::string time_now() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &parts));
    return text.data();
}

} // namespace

std::string write_reports(const MergedResults& merged, const ReportFiles& files) {
    std::string error;
    if (!files.junit.empty())
        try_writing(error, [&] { write_report(files.junit, junit_of(merged)); });
    if (!files.html.empty())
        try_writing(error, [&] { write_report(files.html, page::page_of(merged)); });
    return error;
}

void remove_reports(const ReportFiles& files) {
    std::error_code left_to_writing;
    for (const std::filesystem::path& file : {files.junit, files.html}) {
        // `report --junit *.result` must not cost the first of them.
        if (file.extension() == ".result" || file.extension() == ".schedule")
            throw std::runtime_error(
                fmt::format("{} is no name for a report: --junit and --html take the file to write",
                            file.string()));
        if (is_regular_file(symlink_status(file, left_to_writing)))
            remove(file, left_to_writing);
    }
}

Janitor guard_drafts(const std::filesystem::path& folder, const ReportFiles& files) {
    std::vector drafts{draft_in(folder)};
    std::error_code left_to_writing;
    for (const std::filesystem::path& file : {files.junit, files.html})
        drafts.push_back(draft_in(weakly_canonical(file, left_to_writing).parent_path()));
    return Janitor(std::move(drafts));
}

ExitStatus conclude(ExitStatus status, const MergedResults& merged, const std::string& error,
                    bool json) {
    print_annotations(merged, json ? stderr : stdout);
    if (error.empty())
        return status;
    std::fflush(stdout);
    print_error_line("mpirepro: " + error);
    return bad_usage;
}

Recorder::Recorder(OutputArguments output)
    : output_(std::move(output)), drafts_(guard_drafts(output_.folder, output_.reports)) {
    remove_reports(output_.reports);
}

void Recorder::stamp(Result& result) const {
    utsname system{};
    uname(&system);
    result.machine = system.nodename;
    result.finished = time_now();
    if (output_.name.empty())
        return;
    result.subject.push_back({"name", output_.name});
    result.name = result.title = output_.name;
}

void Recorder::announce(Result result) {
    // A folder that is not there holds no earlier result, and the program might notice a new one.
    if (std::error_code absent; !is_directory(output_.folder, absent))
        return;
    stamp(result);
    result.verdict = Verdict::unknown;
    result.reason = fmt::format("it was started on {} at {}, and did not finish", result.machine,
                                std::exchange(result.finished, ""));
    std::string left_to_keep;
    try_writing(left_to_keep, [&] { announcement_ = save_result(result, output_.folder); });
}

void Recorder::save(Reproduction& reproduction, const std::string& stem, FailureRecord& record) {
    record.schedule_name = stem + ".schedule";
    try_writing(saved_.error, [&] {
        create_folder(output_.folder);
        record.schedule = text_of(reproduction.schedule, output_.folder);
        reproduction.file = save_schedule_text(record.schedule, output_.folder, stem);
        record.schedule_name = reproduction.file.filename();
    });
}

void Recorder::keep(Result result) {
    stamp(result);
    try_writing(saved_.error, [&] {
        result.file = save_result(result, output_.folder);
        saved_.results.push_back(result.file);
        // Standard input is part of a result's name, and only a run shows whether it is read.
        if (!announcement_.empty() && announcement_ != result.file)
            remove(announcement_);
    });
    announcement_.clear();
    results_.push_back(std::move(result));
}

const SavedFiles& Recorder::finish() {
    if (!saved_.error.empty())
        saved_.error += ". Make room, or give --out another folder";
    merged_ = merge_results(std::move(results_), Completeness::as_far_as_given);
    const std::string error = write_reports(merged_, output_.reports);
    if (saved_.error.empty())
        saved_.error = error;
    return saved_;
}

ExitStatus Recorder::conclude(ExitStatus status, bool json) const {
    return cli::conclude(status, merged_, saved_.error, json);
}

} // namespace mpirepro::cli
