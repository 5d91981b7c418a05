// The result file: JSON with a format version. docs/ci.md describes it.
#include "result/result_file.hpp"

#include "base/spellings.hpp"
#include "process/run.hpp"
#include "schedule/json_fields.hpp"

namespace mpirepro {
namespace {

using namespace stored;

constexpr int result_format = 1;
constexpr std::string_view result_kind = "mpirepro result";

// Each function lists the stored fields of a type once, for both the Writer and the Reader.
void list_fields(Frame& frame, auto& field) {
    field("function", frame.function);
    field("file", frame.file);
    field("line", frame.line);
    field("module", frame.module);
}

void list_fields(Signature& signature, auto& field) {
    field("kind", signature.kind);
    field("rank", signature.rank);
    field("exit_status", signature.exit_status);
    field("message", signature.message);
    field("signal", signature.signal);
    field("code", signature.code);
    field("address", signature.address);
    field("cause", signature.cause);
    field("stack", signature.stack);
    field("other_threads", signature.other_threads);
}

void list_fields(ThreadRecord& thread, auto& field) {
    field("who", thread.who);
    field("doing", thread.doing);
    field("stack", thread.stack);
}

void list_fields(FailureRecord& failure, auto& field) {
    field("headline", failure.headline);
    field("text", failure.text);
    field("expected", failure.is_expected);
    field("runs", failure.runs);
    field("signature", failure.signature);
    field("reported", failure.reported);
    field("places", failure.places);
    field("threads", failure.threads);
    field("schedule_name", failure.schedule_name);
    field("schedule", failure.schedule);
    field("timeline", failure.timeline);
}

void list_fields(WarningRecord& warning, auto& field) {
    field("message", warning.message);
    field("places", warning.places);
}

void list_fields(Fact& fact, auto& field) {
    field("name", fact.name);
    field("value", fact.value);
}

void list_fields(Result& result, auto& field) {
    field("activity", result.activity);
    field("name", result.name);
    field("title", result.title);
    field("subject", result.subject);
    field("search", result.search);
    field("shard", result.shard.number);
    field("shards", result.shard.count);
    field("machine", result.machine);
    field("finished", result.finished);
    field("verdict", result.verdict);
    field("reason", result.reason);
    field("caveat", result.caveat);
    field("runs", result.runs);
    field("failed_runs", result.failed_runs);
    field("repeated_runs", result.repeated_runs);
    field("seconds", result.seconds);
    field("text", result.text);
    field("warnings", result.warnings);
    field("failures", result.failures);
}

constexpr Activity last_of(Activity /*any*/) {
    return Activity::case_fixed;
}
constexpr Verdict last_of(Verdict /*any*/) {
    return Verdict::unknown;
}
constexpr FailureKind last_of(FailureKind /*any*/) {
    return FailureKind::check;
}
constexpr HangCause last_of(HangCause /*any*/) {
    return HangCause::timeout;
}

struct Writer {
    Json object;

    void operator()(const char* key, auto& value) { object[key] = json_of(value); }

    static Json json_of(std::string& text) { return json_of_bytes(text); }

    template <typename Value>
    static Json json_of(std::optional<Value>& value) {
        return value ? json_of(*value) : Json();
    }

    template <typename Value>
    static Json json_of(std::vector<Value>& values) {
        Json list = Json::array();
        for (Value& value : values)
            list.push_back(json_of(value));
        return list;
    }

    template <typename Value>
    static Json json_of(Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            return name_of(value);
        } else if constexpr (std::is_arithmetic_v<Value>) {
            return value;
        } else {
            Writer writer;
            list_fields(value, writer);
            return std::move(writer.object);
        }
    }
};

struct Reader {
    const Json& object;

    void operator()(const char* key, auto& value) const { read(key, object.at(key), value); }

    static void require(bool holds, const char* key, const Json& json, const char* type) {
        if (!holds)
            throw std::runtime_error(
                fmt::format("\"{}\" has {:.40}, not {}", key, json.dump(), type));
    }

    static void read(const char* key, const Json& json, std::string& text) {
        require(json.is_string() || json.is_array(), key, json, "a string");
        text = bytes_of(json);
    }

    template <typename Value>
    static void read(const char* key, const Json& json, std::optional<Value>& value) {
        if (!json.is_null())
            read(key, json, value.emplace());
    }

    template <typename Value>
    static void read(const char* key, const Json& json, std::vector<Value>& values) {
        require(json.is_array(), key, json, "a list");
        for (const Json& element : json)
            read(key, element, values.emplace_back());
    }

    template <typename Value>
    static void read(const char* key, const Json& json, Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            value = enum_named(json, last_of(value));
        } else if constexpr (std::is_same_v<Value, bool>) {
            require(json.is_boolean(), key, json, "true or false");
            value = json.get<bool>();
        } else if constexpr (std::is_floating_point_v<Value>) {
            require(json.is_number(), key, json, "a number");
            value = json.get<Value>();
        } else if constexpr (std::is_integral_v<Value>) {
            require(json.is_number_unsigned() ? std::in_range<Value>(json.get<std::uint64_t>())
                                              : json.is_number_integer() &&
                                                    std::in_range<Value>(json.get<std::int64_t>()),
                    key, json, "a whole number in its range");
            value = json.get<Value>();
        } else {
            require(json.is_object(), key, json, "an object");
            const Reader reader{json};
            list_fields(value, reader);
        }
    }
};

void require_sense(const Result& result) {
    const Shard& shard = result.shard;
    if (shard.number < 1 || shard.number > shard.count || shard.count > Shard::count_max)
        throw std::runtime_error(fmt::format("there is no shard {}/{}", shard.number, shard.count));
    if (result.verdict == Verdict::pass &&
        !std::ranges::all_of(result.failures, &FailureRecord::is_expected))
        throw std::runtime_error("its verdict is a pass, but it holds a failure");
    for (const FailureRecord& failure : result.failures)
        if (failure.schedule_name.find('/') != std::string::npos)
            throw std::runtime_error("the name of its schedule has a folder in it");
}

} // namespace

std::string_view name_of(Verdict verdict) {
    return spellings::verdicts.at(static_cast<std::size_t>(verdict));
}

std::string_view name_of(Activity activity) {
    constexpr std::array names{"explore", "replay", "watch", "defect", "fixed"};
    return names.at(static_cast<std::size_t>(activity));
}

std::string text_of(const Result& result) {
    Writer writer{{{"kind", result_kind}, {"format", result_format}}};
    Result listed = result;
    list_fields(listed, writer);
    return writer.object.dump(1) + "\n";
}

Result load_result(const std::filesystem::path& file) {
    return load(file, "result", [&](const Json& content) {
        if (content.contains("decisions"))
            throw std::runtime_error("it is a schedule, which mpirepro replay runs");
        if (!content.contains("kind") || content.at("kind") != result_kind)
            throw std::runtime_error(
                "it is none of the .result files that mpirepro leaves in --out");
        require_format(content, result_format);
        Result result{.file = file};
        Reader::read("result", content, result);
        require_sense(result);
        return result;
    });
}

} // namespace mpirepro
