// Turns options into a command line, and the JSON answer into a result.
#include "api/invocation.hpp"
#include "api/names.hpp"
#include "process/signal_names.hpp"

#include <csignal>
#include <nlohmann/json.hpp>

namespace mpirepro::api {
namespace {

using Json = nlohmann::json;

// Empty for a key that is null, or that this verb does not have.
template <typename Value>
std::optional<Value> optional_at(const Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end() || found->is_null())
        return std::nullopt;
    return found->get<Value>();
}

std::string text_at(const Json& object, const char* key) {
    return optional_at<std::string>(object, key).value_or("");
}

std::optional<std::uint64_t> hexadecimal_at(const Json& object, const char* key) {
    const std::string digits = text_at(object, key);
    return digits.empty() ? std::nullopt : std::optional(std::stoull(digits, nullptr, 16));
}

std::optional<int> signal_named(const std::string& name) {
    for (int signal = 1; signal < NSIG; ++signal)
        if (signal_name(signal) == name)
            return signal;
    return std::nullopt;
}

Stack stack_in(const Json& object) {
    Stack stack;
    for (const Json& frame : object.at("stack"))
        stack.push_back({text_at(frame, "function"), text_at(frame, "file"),
                         optional_at<int>(frame, "line").value_or(0)});
    return stack;
}

Failure failure_from(const Json& object) {
    Failure failure{.kind = names::failure_kinds.value_of(object.at("kind")),
                    .rank = optional_at<int>(object, "rank"),
                    .signal = signal_named(text_at(object, "signal")),
                    .code = text_at(object, "code"),
                    .address = hexadecimal_at(object, "address"),
                    .exit_status = optional_at<int>(object, "exit_status"),
                    .check = text_at(object, "check"),
                    .message = text_at(object, "message"),
                    .stack = stack_in(object)};
    if (const std::string cause = text_at(object, "cause"); !cause.empty())
        failure.cause = names::hang_causes.value_of(cause);
    return failure;
}

// The keys of `run` lie in its one case, and in that case's one side.
Json flattened(Json object) {
    if (!object.contains("cases"))
        return object;
    object.update(Json(object.at("cases").at(0)));
    for (const char* side : spellings::sides)
        if (const auto keys = optional_at<Json>(object, side))
            object.update(*keys);
    return object;
}

Result result_from(const Json& object) {
    Result result{.verdict = names::verdicts.value_of(object.at("verdict")),
                  .reason = text_at(object, "reason"),
                  .as_reported = optional_at<bool>(object, "as_reported"),
                  .schedules = object.value("schedules", object.value("runs", std::uint64_t{1})),
                  .exhausted = object.value("exhausted", false),
                  .event_hash = hexadecimal_at(object, "event_hash"),
                  .output = text_at(object, "stdout"),
                  .errors = text_at(object, "stderr"),
                  .schedule_file = text_at(object, "schedule_file"),
                  .explanation = object.at("explanation")};
    if (result.verdict == Verdict::fail)
        for (const Json& failure : object.at("failures"))
            result.failures.push_back(failure_from(failure));
    for (const Json& thread : object.value("threads", Json::array()))
        result.threads.push_back({thread.at("rank"), thread.at("thread"), stack_in(thread)});
    return result;
}

Result result_of(const Invocation& call, const std::string& input = "") try {
    const Answer answer = call.run(input);
    const Json object = Json::parse(answer.json);
    if (object.contains("error"))
        throw Error(object.value("explanation", "") + text_at(object, "error"));
    Result result = result_from(flattened(object));
    result.explanation += answer.remarks;
    result.command = call.text();
    if (!result.schedule_file.empty()) {
        result.schedule_file = call.context().directory / result.schedule_file;
        Invocation again("replay", call.context());
        again.add_operand(result.schedule_file);
        result.command = again.text();
    }
    return result;
} catch (const Json::exception& error) {
    throw Error("cannot read the answer of " + call.text() + ": " + error.what());
}

template <typename Options>
void add_search_options(Invocation& call, const Options& options) {
    call.add_option("--seed", options.seed);
    call.add_option("--jobs", options.jobs);
    call.add_option("--out", options.out);
}

} // namespace

Result explore(const Command& command, const ExploreOptions& options) {
    Invocation call("explore", options.context);
    add_search_options(call, options);
    call.add_option("--np", options.ranks);
    call.add_option("--schedules", options.schedules);
    call.add_option("--time", options.time);
    call.add_flag("--exhaustive", options.exhaustive);
    call.add_flag("--keep-going", options.keep_going);
    call.add_option("--from", options.from);
    call.add_option("--check", options.check);
    call.add_option("--expect-exit", options.expect_exit);
    if (options.buffering)
        call.add_option("--buffering", names::bufferings.of(*options.buffering));
    for (const std::string& allowance : options.allow)
        call.add_option("--allow", allowance);
    call.add_option("--stall", options.stall);
    call.add_option("--timeout", options.timeout);
    call.add_program(command);
    return result_of(call, options.input);
}

Result replay(const std::filesystem::path& schedule_file, const ReplayOptions& options) {
    Invocation call("replay", options.context);
    call.add_operand(schedule_file);
    call.add_program(options.command);
    Result result = result_of(call);
    result.schedule_file = call.context().directory / schedule_file;
    return result;
}

Result run_case(const std::string& name_or_folder, const CaseOptions& options) {
    Invocation call("run", options.context);
    add_search_options(call, options);
    call.add_flag("--" + names::sides.of(options.side), true);
    call.add_operand(name_or_folder);
    return result_of(call);
}

} // namespace mpirepro::api
