// The schedule file: JSON with a format version. docs/schedules.md describes it.
#include "schedule/schedule.hpp"

#include "base/spellings.hpp"
#include "control/job.hpp"
#include "schedule/json_fields.hpp"
#include "schedule/schedule_text.hpp"

namespace mpirepro {
namespace {

using namespace stored;

constexpr int schedule_format = 1;
constexpr std::size_t mark_digits = 4;

constexpr std::array<std::string_view, decision_kinds> decision_names{
    "send-buffers",     "receive-lands-late", "wildcard-sender",
    "wildcard-order",   "probe-sender",       "request-pick",
    "request-included", "cancel-wins",        "collective-synchronises",
    "rma-lands-late",   "next-thread",        "woken-waiter"};

bool names_a_thread(DecisionKind kind) {
    return kind == DecisionKind::next_thread || kind == DecisionKind::woken_waiter;
}

Json json_of_thread(ThreadId thread) {
    return {{"rank", thread.rank()}, {"thread", thread.index()}};
}

ThreadId thread_from(const Json& object, int ranks) {
    return ThreadId::of(static_cast<int>(integer_at(object, "rank", 0, ranks - 1)),
                        static_cast<std::uint32_t>(
                            integer_at(object, "thread", 0, (1 << ThreadId::index_bits) - 1)));
}

Json json_of_decision(const Decision& decision, const std::string& note) {
    Json object = json_of_thread(decision.place.thread);
    object["kind"] = name_of(decision.place.kind);
    object["ordinal"] = decision.place.ordinal;
    if (decision.place.access != 0)
        object["access"] = decision.place.access;
    object["value"] = names_a_thread(decision.place.kind)
                          ? json_of_thread({static_cast<std::uint32_t>(decision.value)})
                          : Json(decision.value);
    if (!note.empty())
        object["note"] = json_of_bytes(note);
    return object;
}

Decision decision_from(const Json& object, int ranks) {
    Decision decision;
    decision.place.thread = thread_from(object, ranks);
    decision.place.kind = enum_named(object.at("kind"), DecisionKind::woken_waiter);
    decision.place.ordinal =
        static_cast<std::uint64_t>(integer_at(object, "ordinal", 0, INT64_MAX));
    if (object.contains("access"))
        decision.place.access =
            static_cast<std::uint32_t>(integer_at(object, "access", 0, UINT32_MAX));
    decision.value = static_cast<Label>(names_a_thread(decision.place.kind)
                                            ? thread_from(object.at("value"), ranks).packed
                                            : integer_at(object, "value", -1, INT32_MAX));
    return decision;
}

Json json_of_schedule(const Schedule& schedule, const std::filesystem::path& folder) {
    const Settings& settings = schedule.settings;
    Json file{{"format", schedule_format}, {"failure", name_of(schedule.failure)}};
    for (const Frame& frame : schedule.failure_place)
        file["stack"].push_back({{"function", json_of_bytes(frame.function)},
                                 {"file", json_of_bytes(frame.file)},
                                 {"line", frame.line}});
    if (schedule.origin)
        file["case"] = {{"name", schedule.origin->name}, {"side", name_of(schedule.origin->side)}};
    for (const std::string& word : settings.command)
        file["command"].push_back(json_of_bytes(word));
    if (!schedule.directory.empty())
        file["directory"] = json_of_bytes(std::filesystem::relative(schedule.directory, folder));
    if (!schedule.ran_in.empty())
        file["ran_in"] = json_of_bytes(schedule.ran_in);
    if (settings.variables) {
        file["variables"] = Json::array();
        for (const auto& [name, value] : *settings.variables)
            file["variables"].push_back(json_of_bytes(fmt::format("{}={}", name, value)));
    }
    file["ranks"] = settings.ranks;
    file["buffering"] = name_of(settings.buffering);
    file["expect_exit"] = settings.expected_exit;
    file["check"] = json_of_bytes(settings.check);
    for (const Allowance& allowance : settings.allowed)
        file["allow"].push_back(json_of_bytes(text_of(allowance)));
    file["entropy"] = fmt::format("{:x}", settings.entropy);
    file["stall_seconds"] = settings.stall_seconds;
    file["timeout_seconds"] = settings.timeout_seconds;
    file["input"] = json_of_bytes(schedule.input);
    file["decisions"] = Json::array();
    for (std::size_t index = 0; index < schedule.decisions.size(); ++index)
        file["decisions"].push_back(json_of_decision(
            schedule.decisions[index], index < schedule.notes.size() ? schedule.notes[index] : ""));
    file["event_hash"] = fmt::format("{:016x}", schedule.event_hash);
    std::string marks;
    for (const std::uint16_t mark : schedule.trail.marks)
        marks += fmt::format("{:04x}", mark);
    file["trail"] = {{"steps", schedule.trail.steps},
                     {"hash", fmt::format("{:016x}", schedule.trail.hash)},
                     {"stride", schedule.trail.stride},
                     {"marks", marks}};
    file["shared_sites"] = Json::array();
    for (const Site site : schedule.shared_sites)
        file["shared_sites"].push_back(fmt::format("{:x}", site));
    for (const Site order : schedule.shared_order)
        file["shared_order"].push_back(fmt::format("{:x}", order));
    return file;
}

Variables variables_from(const Json& list) {
    Variables variables;
    for (const Json& entry : list) {
        const std::string text = bytes_of(entry);
        const std::string name = text.substr(0, text.find('='));
        if (name == text || !is_remembered_variable(name))
            throw std::runtime_error(
                fmt::format("{:.40} does not set a variable of OpenMP, the locale or the time zone",
                            entry.dump()));
        variables[name] = text.substr(name.size() + 1);
    }
    return variables;
}

std::vector<Site> sites_at(const Json& file, const char* key) {
    std::vector<Site> sites;
    for (const Json& site : array_at(file, key))
        sites.push_back(parse_hex(site.get<std::string>()));
    return sites;
}

Settings settings_from(const Json& file) {
    Settings settings;
    for (const Json& word : array_at(file, "command"))
        settings.command.push_back(bytes_of(word));
    settings.ranks = static_cast<int>(integer_at(file, "ranks", 1, minimpi::job::ranks_max));
    settings.buffering = buffering_named(text_at(file, "buffering"));
    settings.expected_exit = static_cast<int>(integer_at(file, "expect_exit", 0, 255));
    settings.check = text_at(file, "check");
    settings.entropy = parse_hex(text_at(file, "entropy"));
    settings.stall_seconds = number_at(file, "stall_seconds");
    settings.timeout_seconds = number_at(file, "timeout_seconds");
    if (file.contains("allow"))
        for (const Json& allowance : array_at(file, "allow"))
            allow(settings, bytes_of(allowance));
    if (file.contains("variables"))
        settings.variables = variables_from(array_at(file, "variables"));
    validate(settings);
    return settings;
}

Trail trail_from(const Json& object) {
    Trail trail{static_cast<std::uint64_t>(integer_at(object, "steps", 0, INT64_MAX)),
                parse_hex(text_at(object, "hash")),
                static_cast<std::uint64_t>(integer_at(object, "stride", 1, INT64_MAX)),
                {}};
    const auto marks = text_at(object, "marks");
    for (std::size_t start = 0; start < marks.size(); start += mark_digits)
        trail.marks.push_back(
            static_cast<std::uint16_t>(parse_hex(marks.substr(start, mark_digits))));
    return trail;
}

Schedule schedule_from(const Json& file, const std::filesystem::path& folder) {
    require_format(file, schedule_format);
    Schedule schedule{.settings = settings_from(file)};
    if (file.contains("case"))
        schedule.origin = {text_at(file.at("case"), "name"),
                           enum_named(file.at("case").at("side"), Side::fixed)};
    if (file.contains("directory"))
        schedule.directory =
            std::filesystem::weakly_canonical(folder / text_at(file, "directory") / ".");
    if (file.contains("ran_in"))
        schedule.ran_in = std::filesystem::path("/") / text_at(file, "ran_in");
    schedule.input = text_at(file, "input");
    for (const Json& decision : array_at(file, "decisions")) {
        schedule.decisions.push_back(decision_from(decision, schedule.settings.ranks));
        schedule.notes.push_back(decision.contains("note") ? text_at(decision, "note") : "");
    }
    schedule.shared_sites = sites_at(file, "shared_sites");
    if (file.contains("shared_order"))
        schedule.shared_order = sites_at(file, "shared_order");
    schedule.failure = enum_named(file.at("failure"), FailureKind::check);
    if (file.contains("stack"))
        for (const Json& frame : array_at(file, "stack"))
            schedule.failure_place.push_back(
                {text_at(frame, "function"), text_at(frame, "file"),
                 static_cast<int>(integer_at(frame, "line", 0, INT32_MAX))});
    schedule.event_hash = parse_hex(text_at(file, "event_hash"));
    schedule.trail = trail_from(file.at("trail"));
    return schedule;
}

} // namespace

std::string_view name_of(DecisionKind kind) {
    return decision_names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Side side) {
    return spellings::sides.at(static_cast<std::size_t>(side));
}

Schedule load_schedule(const std::filesystem::path& file) {
    return load(file, "schedule", [&](const Json& content) {
        return schedule_from(content, std::filesystem::absolute(file).parent_path());
    });
}

std::string text_of(const Schedule& schedule, const std::filesystem::path& folder) {
    return json_of_schedule(schedule, std::filesystem::absolute(folder)).dump(2) + "\n";
}

std::filesystem::path save_schedule(const Schedule& schedule, const std::filesystem::path& folder,
                                    const std::string& stem) {
    create_folder(folder);
    return save_schedule_text(text_of(schedule, folder), folder, stem);
}

std::filesystem::path save_schedule_text(const std::string& text,
                                         const std::filesystem::path& folder,
                                         const std::string& stem) {
    std::error_code error;
    for (int copy = 1;; ++copy) {
        std::filesystem::path file =
            folder / (copy == 1 ? stem + ".schedule" : fmt::format("{}-{}.schedule", stem, copy));
        if (create_file(file, text) || (std::filesystem::file_size(file, error) == text.size() &&
                                        read_file(file, text.size()) == text))
            return file;
    }
}

} // namespace mpirepro
