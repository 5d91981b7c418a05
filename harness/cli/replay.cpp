// mpirepro replay: runs one saved schedule.
#include "explore/replay.hpp"

#include "case/case_job.hpp"
#include "case/catalogue.hpp"
#include "case/matching.hpp"
#include "cli/recorder.hpp"
#include "explore/wording.hpp"
#include "output/failure_text.hpp"
#include "output/records.hpp"
#include "output/terminal.hpp"
#include "page/capture.hpp"
#include "report/quoting.hpp"
#include "result/fingerprints.hpp"
#include "schedule/schedule_text.hpp"

#include <fmt/core.h>

namespace mpirepro::cli {
namespace {

void print_replay(const RunResult& result, const Schedule& schedule, const Case* origin,
                  const std::vector<std::size_t>& matches, const ReplayArguments& arguments) {
    print_warnings(result.warnings);
    if (result.verdict == Verdict::pass) {
        print_line(fmt::format("{}  the run followed the schedule, and the failure is gone",
                               in_colour(Tone::good, "PASS")));
    } else if (result.verdict == Verdict::fail) {
        std::optional<Comparison> comparison;
        if (!matches.empty())
            comparison.emplace(Comparison{*origin->defect, matches});
        print_failure(in_colour(Tone::bad, "FAIL"), result,
                      fmt::format("replay of {}, event hash {:016x}",
                                  count_of(schedule.decisions.size(), "decision"),
                                  result.outcome.hash),
                      comparison ? &*comparison : nullptr);
        return;
    } else {
        print_unknown(result.reason, &result);
    }
    std::vector<std::string> command{"mpirepro", "explore", "--from", arguments.file};
    if (!arguments.command.empty())
        command.emplace_back("--");
    std::ranges::copy(arguments.command, std::back_inserter(command));
    if (origin != nullptr)
        command = {"mpirepro", "run", origin->name};
    print_line("search  " + printable(shell_command(command)));
}

Result result_about_replay(const Schedule& schedule, const ReplayArguments& arguments) {
    Result result =
        result_about_command(Activity::replay, arguments.command.empty() ? schedule.settings.command
                                                                         : arguments.command);
    result.name = arguments.file.stem();
    result.title = "replay of " + arguments.file.filename().string();
    result.subject.push_back({"schedule", fingerprint_of(text_of(schedule, "."))});
    return result;
}

} // namespace

ExitStatus replay(const ReplayArguments& arguments, bool json) {
    const Schedule schedule = load_schedule(arguments.file);
    std::optional<Case> origin;
    if (schedule.origin) {
        origin = find_cases({schedule.origin->name}).front();
        if (!origin->defect)
            throw std::runtime_error(fmt::format("{} is a schedule of another case named {}",
                                                 arguments.file.string(), origin->name));
    }

    Recorder recorder(arguments.output);
    Result kept = result_about_replay(schedule, arguments);
    RunResult result;
    std::optional<CaseJob> case_job;
    std::optional<Runner> runner;
    try {
        Job job = origin ? case_job.emplace(*origin, schedule.origin->side).job()
                         : job_of(schedule, arguments.command);
        if (origin && !arguments.command.empty()) {
            job.settings.command = arguments.command;
            job.directory = std::filesystem::current_path();
        }
        job.in_place |= arguments.in_place;
        kept.search =
            facts_of_build(job.settings.command, job.directory, job.platform.library_folder);
        recorder.announce(kept);
        result = mpirepro::replay(runner.emplace(job), schedule);
    } catch (const CannotTell& error) {
        result.reason = error.what();
    }
    const std::vector<std::size_t> matches =
        origin ? match_failures(*origin->defect, result, true) : std::vector<std::size_t>{};
    const std::vector<std::string> writes_elsewhere =
        runner ? runner->job().writes_elsewhere->names() : std::vector<std::string>{};
    const auto print = [&] {
        print_replay(result, schedule, origin ? &*origin : nullptr, matches, arguments);
        print_writes_elsewhere(writes_elsewhere);
    };
    add_outcome(kept, result);
    kept.text = captured(print);
    if (result.verdict == Verdict::fail) {
        FailureRecord& record =
            kept.failures.emplace_back(record_of(result, matches.empty() ? 0 : matches.front()));
        record.text = kept.text;
        record.schedule_name = arguments.file.filename();
        record.schedule = text_of(schedule, absolute(arguments.file).parent_path());
        std::optional<Comparison> comparison;
        if (!matches.empty()) {
            record.reported = origin->defect->failures.front().reported;
            comparison.emplace(Comparison{*origin->defect, matches});
        }
        record.timeline = page::capture_timeline(result, {}, comparison);
    }
    recorder.keep(std::move(kept));
    const SavedFiles& saved = recorder.finish();
    if (json)
        hold_text();
    print();
    if (json)
        print_replay_json(result, origin ? std::optional(!matches.empty()) : std::nullopt,
                          writes_elsewhere, saved);
    const ExitStatus status = recorder.conclude(exit_status_of(result.verdict), json);
    std::fflush(stdout);
    if (arguments.gdb && result.verdict == Verdict::fail)
        runner->debug(result.failures[matches.empty() ? 0 : matches.front()].thread,
                      json ? STDERR_FILENO : STDOUT_FILENO);
    return status;
}

} // namespace mpirepro::cli
