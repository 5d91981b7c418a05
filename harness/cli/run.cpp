// mpirepro run: checks both sides of each case.
#include "case/case_job.hpp"
#include "case/catalogue.hpp"
#include "case/other_build.hpp"
#include "cli/recorder.hpp"
#include "cli/strategies.hpp"
#include "explore/wording.hpp"
#include "output/failure_text.hpp"
#include "output/records.hpp"
#include "output/terminal.hpp"
#include "output/watch_text.hpp"
#include "page/capture.hpp"
#include "report/quoting.hpp"
#include "result/fingerprints.hpp"

#include <fmt/core.h>

namespace mpirepro::cli {
namespace {

void print_side(const Case& subject, Side side, const SideResult& result, std::uint64_t seed) {
    const Exploration& exploration = result.exploration;
    print_warnings(exploration.tally.warnings);
    if (exploration.verdict == Verdict::unknown) {
        print_unknown(fmt::format("{} side: {}", name_of(side), exploration.reason),
                      exploration.undecided ? &exploration.undecided->result : nullptr);
        return;
    }
    if (exploration.verdict == Verdict::pass) {
        const std::string count = count_of(exploration.tally.schedules, "schedule");
        print_line(
            side == Side::defect
                ? fmt::format("{}  no failure in {}", in_colour(Tone::bad, "NOT REPRODUCED"), count)
                : fmt::format("{}  {}no failure in {}", in_colour(Tone::good, "PASS"),
                              subject.defect ? "without the defect: " : "", count));
        return;
    }
    const Reproduction& reproduction = exploration.failures.front();
    const std::string heading =
        side == Side::fixed
            ? in_colour(Tone::bad, "FAIL") + (result.is_as_reported() ? "  the bug is back:" : "")
        : result.is_as_reported() ? in_colour(Tone::good, "REPRODUCED")
                                  : in_colour(Tone::bad, "NOT REPRODUCED") + "  another failure:";
    std::optional<Comparison> comparison;
    if (result.is_as_reported())
        comparison.emplace(Comparison{*subject.defect, result.matches});
    print_failure(heading, reproduction.result, search_context(reproduction, {}, seed),
                  comparison ? &*comparison : nullptr);
    if (comparison)
        for (const std::string& difference : subject.defect->platform_differences)
            print_line("  platform: " + printable(difference));
}

Result result_about_side(const Case& subject, Side side) {
    return {.activity = side == Side::defect ? Activity::case_defect : Activity::case_fixed,
            .name = subject.name,
            .title = subject.title,
            .subject = {{"case", std::filesystem::proximate(subject.folder)}}};
}

// The defect side passes by failing as reported.
void judge_defect(Result& kept, const SideResult& result) {
    if (kept.verdict == Verdict::unknown)
        return;
    kept.verdict = result.is_as_reported() ? Verdict::pass : Verdict::fail;
    if (result.is_as_reported())
        kept.failures.front().is_expected = true;
    else
        kept.reason = "the reported failure was not reproduced";
}

SideResult run_side(const Case& subject, Side side, const RunArguments& arguments,
                    Recorder& recorder, bool json) {
    const std::vector<StrategyKind> strategies = strategies_named(arguments.search.strategies);
    Result kept = result_about_side(subject, side);
    SideResult result;
    std::optional<CaseJob> job;
    std::optional<Workers> workers;
    try {
        workers.emplace(job.emplace(subject, side).job(), arguments.search.jobs);
        const Job& built = job->job();
        kept.search =
            facts_of_build(built.settings.command, built.directory, built.platform.library_folder);
        kept.search.push_back({"seed", std::to_string(arguments.search.seed)});
        add_strategy_fact(kept.search, strategies);
        recorder.announce(kept);
        result = check_case(subject, side, *workers,
                            {.seed = arguments.search.seed,
                             .strategies = strategies,
                             .shrinks = !arguments.search.no_shrink});
    } catch (const CannotTell& error) {
        result.exploration.reason = error.what();
    }
    std::vector<Reproduction>& failures = result.exploration.failures;
    const auto explain = [&] { print_side(subject, side, result, arguments.search.seed); };
    const auto print = [&] {
        explain();
        if (result.exploration.verdict == Verdict::fail)
            print_saved(failures.front(), "  ");
        print_writes_elsewhere(result.exploration.writes_elsewhere);
    };
    const std::size_t shown = result.is_as_reported() ? result.matches.front() : 0;
    add_outcome(kept, result.exploration);
    if (!failures.empty()) {
        FailureRecord& record =
            kept.failures.emplace_back(record_of(failures.front().result, shown));
        record.text = captured(explain);
        std::optional<Comparison> comparison;
        if (result.is_as_reported()) {
            record.reported = subject.defect->failures.front().reported;
            comparison.emplace(Comparison{*subject.defect, result.matches});
        }
        record.timeline =
            page::capture_timeline(failures.front().result, failures.front().passing, comparison);
        recorder.save(failures.front(),
                      side == Side::defect ? subject.name : subject.name + "-fixed", record);
    }
    if (side == Side::defect)
        judge_defect(kept, result);
    kept.text = captured(print);
    recorder.keep(std::move(kept));
    print();
    std::fflush(stdout);
    if (arguments.gdb && !failures.empty())
        workers->first().debug(failures.front().result.failures[shown].thread,
                               json ? STDERR_FILENO : STDOUT_FILENO);
    return result;
}

StatisticalResult run_statistical(const Case& subject, Recorder& recorder) {
    Result kept = result_about_side(subject, Side::fixed);
    StatisticalResult result;
    std::fflush(stdout);
    try {
        kept.search = facts_of_build(subject.job.settings.command, subject.job.directory);
        recorder.announce(kept);
        result = check_statistical_case(subject);
    } catch (const std::runtime_error& error) {
        result.tally.add({.verdict = Verdict::unknown, .reason = error.what()});
    }
    add_outcome(kept, result.tally);
    if (result.is_as_reported)
        kept.failures.front().reported = subject.statistical->reported;
    kept.text = captured([&] { print_statistical_case(subject, result); });
    recorder.keep(std::move(kept));
    print_statistical_case(subject, result);
    return result;
}

ExitStatus status_of(const CaseReport& report) {
    if (report.statistical)
        return exit_status_of(report.statistical->tally.verdict());
    if (report.reproduced() == false || report.fixed_passes() == false)
        return failure_found;
    return (report.defect && !report.reproduced()) || (report.fixed && !report.fixed_passes())
               ? cannot_tell
               : success;
}

} // namespace

ExitStatus run(const RunArguments& arguments, bool json) {
    std::vector<Case> cases = find_cases(arguments.cases);
    for (Case& subject : cases) {
        subject.job.in_place = arguments.search.in_place;
        if (!arguments.programs.empty())
            use_other_build(subject, arguments.programs);
    }
    for (const Case& subject : cases)
        if (arguments.defect_only && !subject.defect)
            throw std::runtime_error(fmt::format(
                "{} has no defect.patch, so it has only a fixed side", subject.folder.string()));
        else if (arguments.gdb && subject.statistical)
            throw std::runtime_error(fmt::format(
                "{} is statistical, so it has no schedule for --gdb to follow", subject.name));

    if (json)
        hold_text();
    Recorder recorder(arguments.search.output);
    std::vector<CaseReport> reports;
    for (const Case& subject : cases) {
        print_line(printable(fmt::format("== {}: {}", subject.name, subject.title)));
        CaseReport& report = reports.emplace_back(CaseReport{&subject});
        if (subject.defect && !arguments.fixed_only)
            report.defect = run_side(subject, Side::defect, arguments, recorder, json);
        if (subject.statistical)
            report.statistical = run_statistical(subject, recorder);
        else if (!arguments.defect_only)
            report.fixed = run_side(subject, Side::fixed, arguments, recorder, json);
        print_line("");
    }
    const auto count = [&](ExitStatus status) {
        return std::ranges::count(reports, status, status_of);
    };
    print_line(
        fmt::format("{} of {} as expected{}", count(success), count_of(reports.size(), "case"),
                    count(cannot_tell) > 0 ? fmt::format(", {} unknown", count(cannot_tell)) : ""));
    const SavedFiles& saved = recorder.finish();
    if (json)
        print_run_json(reports, saved);
    return recorder.conclude(count(failure_found) > 0 ? failure_found
                             : count(cannot_tell) > 0 ? cannot_tell
                                                      : success,
                             json);
}

} // namespace mpirepro::cli
