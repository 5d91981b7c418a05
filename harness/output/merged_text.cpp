// Prints merged results: each failure once, a line for each test, and the verdict.
#include "output/merged_text.hpp"

#include "base/files.hpp"
#include "explore/wording.hpp"
#include "output/terminal.hpp"
#include "report/quoting.hpp"
#include "result/merge.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

constexpr std::size_t reasons_shown_max = 10;

std::string heading_of(Verdict verdict) {
    return verdict == Verdict::pass   ? in_colour(Tone::good, "PASS")
           : verdict == Verdict::fail ? in_colour(Tone::bad, "FAIL")
                                      : in_colour(Tone::unsure, "UNKNOWN");
}

// Artifacts that are unpacked into one folder may have put another schedule under that name.
bool holds_schedule(const std::filesystem::path& file, const FailureRecord& failure) {
    std::error_code absent;
    return file_size(file, absent) == failure.schedule.size() &&
           read_file(file, failure.schedule.size()) == failure.schedule;
}

void print_way_to_replay(const MergedTest& test, const FailureRecord& failure,
                         const std::filesystem::path& extracted) {
    const auto part = std::ranges::find_if(test.parts, [&](const Result& result) {
        return std::ranges::count(result.failures, failure.schedule, &FailureRecord::schedule) > 0;
    });
    const std::filesystem::path file =
        (extracted.empty() ? part->file.parent_path() : extracted) / failure.schedule_name;
    print_line(holds_schedule(file, failure)
                   ? "  replay   " + shell_command({"mpirepro", "replay", file})
                   : "  extract  " +
                         shell_command({"mpirepro", "report", part->file, "--extract", "."}));
}

void print_indented(std::string_view text) {
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
        end = std::min(text.find('\n'), text.size());
        print_line("  " + printable(text.substr(0, end)));
    }
}

std::string summary_of_runs(const MergedTest& test) {
    const Result& first = test.parts.front();
    const bool is_search = first.activity != Activity::watch && first.activity != Activity::replay;
    return fmt::format("{}{}, {:.1f} s", count_of(test.runs, is_search ? "schedule" : "run"),
                       first.shard.count > 1 ? " in " + count_of(test.parts.size(), "shard") : "",
                       test.seconds);
}

void print_merged_test(const MergedTest& test, const std::filesystem::path& extracted) {
    print_line(fmt::format("{}  {}  ({})", heading_of(test.verdict), printable(test.name),
                           summary_of_runs(test)));
    for (const FailureRecord& failure : test.failures) {
        if (failure.is_expected)
            print_line("  reproduced as reported: " + printable(failure.headline));
        else
            print_indented(failure.text);
        if (test.parts.size() > 1)
            print_line("  found by " + count_of(failure.runs, "shard"));
        if (!failure.schedule.empty() && (!failure.is_expected || !extracted.empty()))
            print_way_to_replay(test, failure, extracted);
    }
    const std::vector<std::string> reasons = reasons_of(test);
    for (std::size_t index = 0; index < std::min(reasons.size(), reasons_shown_max); ++index)
        print_indented(reasons[index]);
    if (reasons.size() > reasons_shown_max)
        print_line(fmt::format("  ... and {} more", reasons.size() - reasons_shown_max));
    std::vector<std::string> said;
    const auto say_once = [&](const std::string& text, const std::string& label) {
        if (!text.empty() && std::ranges::count(said, text) == 0)
            print_indented(label + said.emplace_back(text));
    };
    for (const Result& part : test.parts) {
        say_once(part.caveat, label_of(part.shard));
        for (const WarningRecord& warning : part.warnings)
            say_once(warning.message +
                         (warning.places.empty() ? "" : "  " + source_of(warning.places.front())),
                     "warning: ");
    }
}

} // namespace

void print_merged(const MergedResults& merged, const std::filesystem::path& extracted) {
    for (const MergedTest& test : merged.tests)
        print_merged_test(test, extracted);
    const auto count = [&](Verdict verdict) {
        return std::ranges::count(merged.tests, verdict, &MergedTest::verdict);
    };
    print_line(fmt::format("\n{}: {} passed, {} failed, {} unknown",
                           count_of(merged.tests.size(), "test"), count(Verdict::pass),
                           count(Verdict::fail), count(Verdict::unknown)));
}

} // namespace mpirepro
