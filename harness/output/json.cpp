// The one JSON object that each verb prints under --json.
#include "output/json.hpp"

#include "explore/explanation.hpp"
#include "explore/standing.hpp"
#include "output/terminal.hpp"
#include "report/quoting.hpp"
#include "result/result_file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace mpirepro {
namespace {

using Json = nlohmann::ordered_json;

template <typename Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json unless_empty(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json json_of(const Stack& stack) {
    Json frames = Json::array();
    for (const Frame& frame : without_machinery(stack))
        frames.push_back({{"function", unless_empty(frame.function)},
                          {"file", unless_empty(frame.file)},
                          {"line", frame.line > 0 ? Json(frame.line) : Json()},
                          {"module", unless_empty(frame.module)}});
    return frames;
}

Json json_of(const Signature& signature) {
    return {
        {"kind", name_of(signature.kind)},
        {"rank", or_null(signature.rank)},
        {"exit_status", or_null(signature.exit_status)},
        {"message", or_null(signature.message)},
        {"signal", or_null(signature.signal)},
        {"code", or_null(signature.code)},
        {"address", signature.address ? Json(fmt::format("{:#x}", *signature.address)) : Json()},
        {"cause", signature.cause ? Json(name_of(*signature.cause)) : Json()},
        {"top_frames", top_frames(signature)},
        {"stack", json_of(signature.stack)}};
}

Json json_of(const std::vector<MisuseSide>& sides) {
    Json calls = Json::array();
    for (const MisuseSide& side : sides)
        calls.push_back({{"rank", side.rank},
                         {"call", side.function},
                         {"function", unless_empty(side.caller.function)},
                         {"file", unless_empty(side.caller.file)},
                         {"line", side.caller.line > 0 ? Json(side.caller.line) : Json()}});
    return calls;
}

Json json_of(const RunFailure& failure) {
    Json object = json_of(failure.signature);
    object["check"] = failure.misuse ? Json(name_of(failure.misuse->check)) : Json();
    object["calls"] = failure.misuse ? json_of(failure.misuse->sides) : Json::array();
    return object;
}

Json json_of(const std::vector<Misuse>& warnings) {
    Json list = Json::array();
    for (const Misuse& warning : warnings)
        list.push_back({{"check", name_of(warning.check)},
                        {"message", warning.message},
                        {"calls", json_of(warning.sides)}});
    return list;
}

// The keys that describe one inspected run. Without a run they are null or empty.
void add_run(Json& object, const RunResult* run, std::size_t main_failure = 0) {
    static const RunResult none;
    const RunResult& result = run != nullptr ? *run : none;
    object["failure"] = result.failures.empty() ? Json() : json_of(result.failures[main_failure]);
    object["failures"] = Json::array();
    for (const RunFailure& failure : result.failures)
        object["failures"].push_back(json_of(failure));
    object["warnings"] = json_of(result.warnings);
    object["event_hash"] =
        run != nullptr ? Json(fmt::format("{:016x}", result.outcome.hash)) : Json();
    object["decisions"] = describe_decisions(result);
    object["wait_cycle"] = wait_cycle(result);
    object["unmatched"] = describe_unmatched_sends(result);
    object["threads"] = Json::array();
    for (const ThreadReport& thread : result.inspection.threads)
        object["threads"].push_back(
            {{"rank", thread.id.rank()},
             {"thread", thread.id.index()},
             {"call", unless_empty(std::string(thread.call.function.view()))},
             {"stack", json_of(thread.stack)}});
    object["stacks_missing"] = unless_empty(result.inspection.stacks_missing);
    object["stdout"] = result.inspection.output;
    object["stderr"] = result.inspection.errors;
}

void add_reproduction(Json& object, const Reproduction* reproduction,
                      std::size_t main_failure = 0) {
    object["schedule_file"] = reproduction != nullptr ? unless_empty(reproduction->file) : Json();
    add_run(object, reproduction != nullptr ? &reproduction->result : nullptr, main_failure);
}

const Reproduction* first_failure(const Exploration& exploration) {
    return exploration.failures.empty() ? nullptr : &exploration.failures.front();
}

// The keys that describe one watched run. Without a run they are null or empty.
void add_watched_run(Json& object, const WatchedRun* run) {
    static const WatchedRun none;
    const WatchedRun& shown = run != nullptr ? *run : none;
    object["failure"] = shown.failures.empty() ? Json() : json_of(shown.failures.front());
    object["failures"] = Json::array();
    for (const Signature& failure : shown.failures)
        object["failures"].push_back(json_of(failure));
    object["exit_status"] = run != nullptr ? Json(shown.exit_status) : Json();
    object["timed_out"] = shown.timed_out;
    object["stacks"] = Json::array();
    for (const StackGroup& group : shown.standing)
        object["stacks"].push_back({{"ranks", group.ranks},
                                    {"program", group.program},
                                    {"activity", group.activity},
                                    {"odd", group.is_odd},
                                    {"stack", json_of(group.stack)}});
    object["output"] = shown.output;
}

Json json_of(const WatchTally& tally) {
    Json object{{"verdict", name_of(tally.verdict())},
                {"reason", tally.undecided ? Json(tally.undecided->reason) : Json()},
                {"runs", tally.runs},
                {"failed_runs", tally.failed_runs},
                {"unknown_runs", tally.unknown_runs},
                {"rate_ruled_out",
                 tally.verdict() == Verdict::pass ? Json(rate_ruled_out(tally.runs)) : Json()},
                {"seconds", tally.seconds},
                {"stacks_missing", unless_empty(tally.stacks_missing)}};
    add_watched_run(object, !tally.groups.empty() ? &tally.groups.front().example
                            : tally.undecided     ? &*tally.undecided
                                                  : nullptr);
    object["groups"] = Json::array();
    for (const FailureGroup& group : tally.groups) {
        const RateInterval interval = wilson_interval(group.runs, tally.runs);
        Json entry{{"runs", group.runs},
                   {"rate", static_cast<double>(group.runs) / static_cast<double>(tally.runs)},
                   {"interval", {interval.low, interval.high}}};
        add_watched_run(entry, &group.example);
        object["groups"].push_back(entry);
    }
    return object;
}

Json json_of(const Case& subject, const StatisticalResult& result) {
    const Verdict verdict = result.tally.verdict();
    Json object{
        {"name", subject.name},
        {"statistical", true},
        {"reproduced", nullptr},
        {"fixed_passes", verdict == Verdict::unknown ? Json() : Json(verdict == Verdict::pass)},
        {"as_reported", result.is_as_reported},
        {"event_hash", nullptr}};
    object.update(json_of(result.tally));
    return object;
}

Json json_of(const CaseReport& report) {
    if (report.statistical)
        return json_of(*report.subject, *report.statistical);
    Json object{{"name", report.subject->name},
                {"reproduced", or_null(report.reproduced())},
                {"fixed_passes", or_null(report.fixed_passes())},
                {"reason", nullptr}};
    const SideResult* shown = nullptr;
    std::vector<Misuse> warnings;
    for (const auto& [key, side] :
         {std::pair{"defect", &report.defect}, std::pair{"fixed", &report.fixed}}) {
        object[key] = nullptr;
        if (!side->has_value())
            continue;
        const Exploration& exploration = (*side)->exploration;
        merge_warnings(warnings, exploration.tally.warnings);
        object[key] = {{"verdict", name_of(exploration.verdict)},
                       {"as_reported", (*side)->is_as_reported()},
                       {"schedules", exploration.tally.schedules},
                       {"writes_elsewhere", exploration.writes_elsewhere},
                       {"reason", unless_empty(exploration.reason)}};
        if (object["reason"].is_null())
            object["reason"] = unless_empty(exploration.reason);
        if (shown == nullptr && !exploration.failures.empty())
            shown = &**side;
    }
    add_reproduction(object, shown != nullptr ? first_failure(shown->exploration) : nullptr,
                     shown != nullptr && shown->is_as_reported() ? shown->matches.front() : 0);
    object["warnings"] = json_of(warnings);
    return object;
}

Json json_of_reported(const Case& subject) {
    if (subject.statistical)
        return json_of(subject.statistical->reported);
    if (!subject.defect)
        return {};
    const std::optional<Signature>& reported = subject.defect->failures.front().reported;
    return reported ? json_of(*reported) : Json();
}

// What it takes to run the case without the harness.
Json json_of_defect(const Case& subject) {
    const std::optional<SetupJob>& setup = subject.defect->setup;
    return {{"arguments", subject.job.settings.command},
            {"setup_arguments", setup ? Json(setup->arguments) : Json()},
            {"sysfs", unless_empty(subject.job.platform.sysfs)},
            {"strict_alignment", subject.job.platform.strict_alignment}};
}

void print_json(Json object) {
    if (const std::optional<std::string> text = release_text())
        object["explanation"] = *text;
    std::string text = object.dump(2, ' ', false, Json::error_handler_t::replace);
    // print_line would escape this in a way that JSON does not know.
    RE2::GlobalReplace(&text, R"(##\[)", R"(##\\u005b)");
    print_line(text);
}

void print_json(Json object, const SavedFiles& saved) {
    object["result_files"] = saved.results;
    if (!saved.error.empty())
        object["error"] = saved.error;
    print_json(object);
}

Json json_of(const MergedTest& test) {
    Json object{{"name", test.name},         {"verdict", name_of(test.verdict)},
                {"runs", test.runs},         {"seconds", test.seconds},
                {"problems", test.problems}, {"failures", Json::array()},
                {"parts", Json::array()}};
    for (const FailureRecord& failure : test.failures) {
        Json& entry = object["failures"].emplace_back(json_of(failure.signature));
        entry["expected"] = failure.is_expected;
        entry["runs"] = failure.runs;
        entry["schedule_name"] = unless_empty(failure.schedule_name);
        entry["text"] = failure.text;
    }
    for (const Result& part : test.parts)
        object["parts"].push_back({{"file", part.file},
                                   {"shard", {part.shard.number, part.shard.count}},
                                   {"verdict", name_of(part.verdict)},
                                   {"reason", unless_empty(part.reason)},
                                   {"caveat", unless_empty(part.caveat)},
                                   {"runs", part.runs},
                                   {"machine", part.machine},
                                   {"finished", part.finished}});
    return object;
}

} // namespace

void print_cases_json(const std::vector<Case>& cases) {
    Json list = Json::array();
    for (const Case& subject : cases)
        list.push_back({{"name", subject.name},
                        {"title", subject.title},
                        {"folder", subject.folder},
                        {"ranks", subject.statistical ? Json() : Json(subject.job.settings.ranks)},
                        {"statistical", subject.statistical.has_value()},
                        {"fixed_schedules", subject.fixed_schedules},
                        {"defect", subject.defect ? json_of_defect(subject) : Json()},
                        {"reported", json_of_reported(subject)}});
    print_json({{"cases", list}});
}

void print_run_json(const std::vector<CaseReport>& reports, const SavedFiles& saved) {
    Json list = Json::array();
    for (const CaseReport& report : reports)
        list.push_back(json_of(report));
    print_json({{"cases", list}}, saved);
}

void print_explore_json(const Exploration& exploration, const ExploreOptions& options,
                        const SavedFiles& saved) {
    Json object{
        {"verdict", name_of(exploration.verdict)},
        {"reason", unless_empty(exploration.reason)},
        {"schedules", exploration.tally.schedules},
        {"exhausted", exploration.exhausted()},
        {"behaviours", exploration.coverage ? Json(exploration.coverage->behaviours) : Json()},
        {"not_exhausted_because",
         exploration.coverage ? unless_empty(exploration.coverage->gap) : Json()},
        {"choices", describe_kinds(exploration.tally.kinds_varied, exploration.exhausted())},
        {"seconds", exploration.seconds},
        {"writes_elsewhere", exploration.writes_elsewhere},
        {"seed", options.seed},
        {"shard", {options.shard.number, options.shard.count}},
        {"repeated_runs", exploration.shard ? exploration.shard->repeated_runs : 0}};
    add_reproduction(object, first_failure(exploration));
    object["warnings"] = json_of(exploration.tally.warnings);
    // With --keep-going, the list goes on with the first failure of each further schedule.
    object["schedule_files"] = Json::array();
    for (const Reproduction& failure : exploration.failures) {
        object["schedule_files"].push_back(unless_empty(failure.file));
        if (&failure != first_failure(exploration))
            object["failures"].push_back(json_of(failure.result.failures.front()));
    }
    print_json(object, saved);
}

void print_replay_json(const RunResult& result, std::optional<bool> as_reported,
                       const std::vector<std::string>& writes_elsewhere, const SavedFiles& saved) {
    Json object{{"verdict", name_of(result.verdict)}, {"reason", unless_empty(result.reason)}};
    object["as_reported"] = or_null(as_reported);
    object["writes_elsewhere"] = writes_elsewhere;
    add_run(object, &result);
    print_json(object, saved);
}

void print_watch_json(const WatchTally& tally, const SavedFiles& saved) {
    print_json(json_of(tally), saved);
}

void print_report_json(const MergedResults& merged, const SavedFiles& saved) {
    Json tests = Json::array();
    for (const MergedTest& test : merged.tests)
        tests.push_back(json_of(test));
    print_json({{"verdict", name_of(merged.verdict)}, {"tests", tests}}, saved);
}

void print_triage_json(const std::vector<Signature>& failures,
                       const std::vector<NearCase>& matches) {
    Json object{{"failure", json_of(failures.empty() ? Signature{} : failures.front())},
                {"failures", Json::array()},
                {"matches", Json::array()}};
    for (const Signature& failure : failures) {
        Json& entry = object["failures"].emplace_back(json_of(failure));
        entry["other_threads"] = Json::array();
        for (const Stack& stack : failure.other_threads)
            entry["other_threads"].push_back(json_of(stack));
    }
    for (const NearCase& match : matches)
        object["matches"].push_back(
            {{"name", match.subject->name},
             {"score", match.score},
             {"cause", match.subject->title},
             {"command", shell_command(reproducing_command(*match.subject))},
             {"failure_index", match.failure_index}});
    print_json(object);
}

void print_new_json(const std::filesystem::path& folder) {
    print_json({{"name", folder.filename()}, {"folder", folder}});
}

void print_bisect_json(const Bisection& result) {
    Json range = Json::array();
    for (const Commit& commit : result.suspects)
        range.push_back(commit.hash);
    Json skipped = Json::array();
    for (const auto& [commit, reason] : result.skipped)
        skipped.push_back({{"commit", commit.hash}, {"reason", reason}});
    print_json({{"verdict", result.found() ? "found" : "unknown"},
                {"reason", unless_empty(result.reason)},
                {"commit", result.found() ? range.front() : Json()},
                {"confidence", result.confidence},
                {"runs", result.runs},
                {"builds", result.builds},
                {"range", range},
                {"skipped", skipped},
                {"failure", result.failure ? json_of(*result.failure) : Json()},
                {"failure_rate", result.failure_rate > 0 ? Json(result.failure_rate) : Json()}});
}

void print_error_json(std::string_view message) {
    print_json({{"error", message}});
}

} // namespace mpirepro
