// Turns what a verb found into the parts of a result that outlast the program and its build.
#include "output/records.hpp"

#include "explore/standing.hpp"
#include "explore/wording.hpp"
#include "output/exploration_text.hpp"
#include "output/failure_text.hpp"
#include "output/terminal.hpp"
#include "output/watch_text.hpp"
#include "report/quoting.hpp"
#include "watch/mpi_code.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

// A job of a thousand ranks must not make a file of a hundred megabytes.
constexpr std::size_t recorded_threads_max = 256;
constexpr std::size_t recorded_places_max = 16;

void add_places(std::vector<Frame>& places, const Stack& frames) {
    for (const Frame& frame : frames)
        if (frame.line > 0 && !is_mpi_frame(frame) && !is_libc_frame(frame) &&
            !frame.function.starts_with("std::") && !frame.file.starts_with("/usr/include/") &&
            places.size() < recorded_places_max && std::ranges::count(places, frame) == 0)
            places.push_back(frame);
}

std::vector<Frame> places_of(const Misuse& misuse) {
    std::vector<Frame> places;
    for (const MisuseSide& side : misuse.sides)
        add_places(places, {side.caller});
    return places;
}

std::vector<WarningRecord> records_of(const std::vector<Misuse>& warnings) {
    std::vector<WarningRecord> records;
    records.reserve(warnings.size());
    for (const Misuse& warning : warnings)
        records.push_back(
            {fmt::format("{}: {}", name_of(warning.check), warning.message), places_of(warning)});
    return records;
}

FailureRecord record_of_group(const FailureGroup& group, const WatchTally& tally) {
    FailureRecord record{.signature = group.signature(),
                         .headline = headline_in_rank(group.signature()),
                         .text = captured([&] { print_failure_group(group, tally); }),
                         .runs = group.runs};
    add_places(record.places, without_machinery(record.signature.stack));
    for (const StackGroup& standing : group.example.standing) {
        add_places(record.places, without_machinery(standing.stack));
        if (record.threads.size() < recorded_threads_max)
            record.threads.push_back(
                {standing.ranks.empty() ? standing.program : name_of_ranks(standing.ranks),
                 standing.activity, standing.stack});
    }
    return record;
}

// The same in every checkout, as far as it names files in the working directory.
std::vector<std::string> portable_command(std::vector<std::string> words) {
    const std::string here = std::filesystem::current_path() / "";
    for (std::string& word : words)
        if (word.starts_with(here) && here != "/")
            word.replace(0, here.size(), "./");
    return words;
}

std::vector<std::string> options_of(const Settings& settings) {
    std::vector<std::string> words;
    if (settings.buffering != Buffering::any)
        words = {"--buffering", std::string(name_of(settings.buffering))};
    if (settings.expected_exit != 0)
        words.insert(words.end(), {"--expect-exit", std::to_string(settings.expected_exit)});
    if (!settings.check.empty())
        words.insert(words.end(), {"--check", settings.check});
    for (const Allowance& allowance : settings.allowed)
        words.insert(words.end(), {"--allow", text_of(allowance)});
    return words;
}

} // namespace

Result result_about_command(Activity activity, const std::vector<std::string>& command) {
    const std::string text = shell_command(portable_command(command));
    return {.activity = activity,
            .name = std::filesystem::path(command.front()).filename(),
            .title = text,
            .subject = {{"command", text}}};
}

Result result_about(Activity activity, const Job& job) {
    const Settings& settings = job.settings;
    Result result = result_about_command(activity, settings.command);
    result.subject.push_back({"ranks", std::to_string(settings.ranks)});
    std::string options = shell_command(options_of(settings));
    if (!options.empty())
        result.subject.push_back({"options", options});
    result.title +=
        fmt::format(" on {}{}{}", count_of(static_cast<unsigned>(settings.ranks), "rank"),
                    options.empty() ? "" : ", with ", options);
    return result;
}

FailureRecord record_of(const RunResult& run, std::size_t failure) {
    const RunFailure& shown = run.failures.at(failure);
    FailureRecord record{.signature = shown.signature, .headline = headline_with_rank(shown)};
    if (shown.misuse)
        record.places = places_of(*shown.misuse);
    add_places(record.places, without_machinery(shown.signature.stack));
    if (shown.signature.kind == FailureKind::hang)
        for (const StandingRow& row : standing_of_threads(run))
            add_places(record.places, {row.caller});
    for (const ThreadReport& thread : run.inspection.threads)
        if (record.threads.size() < recorded_threads_max)
            record.threads.push_back(
                {name_of(thread.id), std::string(thread.call.function.view()), thread.stack});
    return record;
}

void add_outcome(Result& result, const Exploration& exploration) {
    result.verdict = exploration.verdict;
    result.reason = exploration.reason;
    result.runs = exploration.tally.schedules;
    result.failed_runs = exploration.tally.failed;
    result.repeated_runs = exploration.shard ? exploration.shard->repeated_runs : 0;
    result.seconds = exploration.seconds;
    result.warnings = records_of(exploration.tally.warnings);
    result.caveat = caveat_of(exploration);
}

void add_outcome(Result& result, const RunResult& run) {
    result.verdict = run.verdict;
    result.reason = run.reason;
    result.runs = 1;
    result.failed_runs = run.verdict == Verdict::fail ? 1 : 0;
    result.warnings = records_of(run.warnings);
}

void add_outcome(Result& result, const WatchTally& tally) {
    result.verdict = tally.verdict();
    result.reason = tally.undecided ? tally.undecided->reason : "";
    result.runs = tally.runs;
    result.failed_runs = tally.failed_runs;
    result.seconds = tally.seconds;
    for (const FailureGroup& group : tally.groups)
        result.failures.push_back(record_of_group(group, tally));
}

} // namespace mpirepro
