// case.toml. docs/cases.md describes it.
#include "case/case.hpp"

#include "base/draft.hpp"
#include "base/files.hpp"
#include "case/toml_table.hpp"
#include "control/job.hpp"
#include "explore/wording.hpp"
#include "process/janitor.hpp"
#include "report/parse_report.hpp"
#include "schedule/relocation.hpp"

#include <algorithm>
#include <sstream>

namespace mpirepro {
namespace {

constexpr int case_format = 1;
constexpr std::size_t case_bytes_max = std::size_t{1} << 20U;
constexpr std::int64_t default_fixed_schedules = 1'000;
constexpr std::int64_t schedules_max = 1'000'000'000;

// Lays what a [[failure]] says over what is expected already.
void read_facts(TomlTable& table, ExpectedFailure& failure) {
    Signature& expected = failure.expected;
    for (const auto& [key, field] :
         {std::pair{"signal", &Signature::signal}, std::pair{"code", &Signature::code},
          std::pair{"message", &Signature::message}})
        if (auto text = table.optional_text(key))
            expected.*field = std::move(text);
    if (table.has("address"))
        expected.address = static_cast<std::uint64_t>(table.integer("address", 0, INT64_MAX));
    if (table.flag("any_address"))
        expected.address.reset();
    failure.is_jump = table.flag("jump");
    if (table.has("cause"))
        expected.cause = table.one_of("cause", {HangCause::deadlock, HangCause::livelock});
    failure.because = table.optional_text("because").value_or("");
}

ExpectedFailure reported_failure_from(TomlTable table, const Report& report) {
    const auto number =
        table.integer("crash", 1, static_cast<std::int64_t>(report.failures.size()), 1);
    const Signature& reported = report.failures.at(static_cast<std::size_t>(number - 1));
    ExpectedFailure failure{reported, reported};
    read_facts(table, failure);
    if (failure.expected != reported && failure.because.empty())
        table.reject("because", "must say why this failure differs from the report's");
    table.finish();
    return failure;
}

ExpectedFailure stated_failure_from(TomlTable table) {
    using enum FailureKind;
    ExpectedFailure failure;
    failure.expected.kind = table.one_of("kind", {signal, assertion, hang, mpi_error});
    read_facts(table, failure);
    for (const std::string& function : table.texts("stack"))
        failure.expected.stack.push_back({function});
    // Otherwise any failure of that kind would pass for this one.
    if (failure.expected.stack.empty())
        table.reject("stack", "must name at least one function, since there is no report");
    if (failure.because.empty())
        table.reject("because", "must say why the bug leads to this failure");
    table.finish();
    return failure;
}

// A mapping that names nothing would make the comparison of stacks pass unseen.
void check_functions(const Defect& defect, const TomlTable& table) {
    const auto names = [](const Signature& failure, const std::string& function) {
        const auto in = [&](const Stack& stack) {
            return std::ranges::count(stack, function, &Frame::function) > 0;
        };
        return in(failure.stack) || std::ranges::any_of(failure.other_threads, in);
    };
    for (const auto& mapping : defect.functions)
        if (std::ranges::none_of(defect.failures, [&](const ExpectedFailure& failure) {
                return names(failure.expected, mapping.first);
            }))
            table.reject("functions", fmt::format("maps {}, which is not on the report's stacks",
                                                  mapping.first));
    for (const ExpectedFailure& failure : defect.failures)
        if (!top_frames(failure.expected).empty() &&
            std::ranges::none_of(defect.functions, [&](const auto& mapping) {
                return names(failure.expected, mapping.first);
            }))
            table.reject("functions", "must map at least one function of each crash in the report");
}

Report report_named_in(TomlTable& table, const std::filesystem::path& folder) {
    const std::filesystem::path report_file = (folder / table.text("report")).lexically_normal();
    Report report = read_report(report_file);
    if (report.failures.empty())
        table.reject("report", fmt::format("names {}, in which no failure was recognised",
                                           report_file.string()));
    return report;
}

void read_reported_failures(TomlTable& table, const Report& report, Defect& defect) {
    for (const TomlTable& failure : table.tables("failure"))
        defect.failures.push_back(reported_failure_from(failure, report));
    if (defect.failures.empty())
        defect.failures.push_back({report.failures.front(), report.failures.front(), ""});
    defect.functions = table.table("functions").all_texts();
    check_functions(defect, table);
}

void read_stated_failures(TomlTable& table, Defect& defect) {
    for (const TomlTable& failure : table.tables("failure"))
        for (const Frame& frame :
             defect.failures.emplace_back(stated_failure_from(failure)).expected.stack)
            defect.functions.emplace(frame.function, frame.function);
    if (defect.failures.empty())
        table.reject("report", "is missing, and no [[failure]] says what to expect instead");
}

void read_defect(TomlTable& table, Case& loaded) {
    Defect& defect = loaded.defect.emplace();
    if (table.has("report"))
        read_reported_failures(table, report_named_in(table, loaded.folder), defect);
    else
        read_stated_failures(table, defect);
    defect.output = table.texts("output");
    defect.schedules = static_cast<std::uint64_t>(table.integer(
        "defect_schedules", 1, schedules_max, static_cast<std::int64_t>(defect.schedules)));
    loaded.job.settings.command = table.texts("arguments");
    loaded.job.directory = loaded.folder;

    TomlTable platform = table.table("platform");
    defect.platform_differences = platform.texts("differences");
    loaded.job.platform.strict_alignment = platform.flag("strict_alignment");
    if (const auto sysfs = platform.optional_text("sysfs")) {
        loaded.job.platform.sysfs = (loaded.folder / *sysfs).lexically_normal();
        if (!std::filesystem::is_directory(loaded.job.platform.sysfs))
            platform.reject("sysfs", "names no folder");
    }
    platform.finish();
    if (table.has("setup")) {
        TomlTable setup = table.table("setup");
        defect.setup = {setup.texts("arguments"),
                        static_cast<int>(setup.integer("exit_status", 0, 255, 0))};
        setup.finish();
    }
}

void read_own_program(TomlTable& table, Case& loaded) {
    loaded.schedule = load_schedule(loaded.folder / table.text("schedule"));
    Settings& settings = loaded.job.settings;
    settings.entropy = loaded.schedule->settings.entropy;
    settings.variables = loaded.schedule->settings.variables;
    settings.command = table.texts("command");
    settings.buffering = buffering_named(table.optional_text("buffering").value_or("any"));
    settings.expected_exit = static_cast<int>(table.integer("expect_exit", 0, 255, 0));
    settings.check = table.optional_text("check").value_or("");
    settings.stall_seconds = table.number("stall_seconds", settings.stall_seconds);
    settings.timeout_seconds = table.number("timeout_seconds", settings.timeout_seconds);
    validate(settings);
    loaded.job.directory =
        std::filesystem::weakly_canonical(loaded.folder / table.text("directory"));
    loaded.job.input = std::make_shared<SharedInput>(loaded.schedule->input);
}

Case statistical_case_from(TomlTable& table, Case loaded) {
    loaded.statistical = {report_named_in(table, loaded.folder).failures.front(),
                          static_cast<std::uint64_t>(table.integer("runs", 1, schedules_max))};
    Settings& settings = loaded.job.settings;
    settings.command = table.texts("command");
    settings.timeout_seconds = table.number("timeout_seconds", settings.timeout_seconds);
    if (settings.command.empty())
        table.reject("command", "is empty");
    if (!(settings.timeout_seconds > 0))
        table.reject("timeout_seconds", "must be above zero");
    loaded.job.directory =
        std::filesystem::weakly_canonical(loaded.folder / table.text("directory"));
    table.finish();
    return loaded;
}

Case case_from(TomlTable table, const std::filesystem::path& folder) {
    if (const auto format = table.integer("format", 1, INT64_MAX); format != case_format)
        table.reject("format",
                     fmt::format("is {}, and this mpirepro reads format {}", format, case_format));
    Case loaded{.name = folder.filename(), .folder = folder, .title = table.text("title")};
    if (table.has("command") && table.has("report"))
        return statistical_case_from(table, std::move(loaded));
    loaded.job.settings.ranks =
        static_cast<int>(table.integer("ranks", 1, minimpi::job::ranks_max));
    for (const std::string& allowance : table.texts("allow"))
        allow(loaded.job.settings, allowance);
    loaded.fixed_schedules = static_cast<std::uint64_t>(
        table.integer("fixed_schedules", 1, schedules_max, default_fixed_schedules));
    if (table.has("command"))
        read_own_program(table, loaded);
    else
        read_defect(table, loaded);
    table.finish();
    return loaded;
}

toml::array toml_of(const std::vector<std::string>& words) {
    toml::array array;
    for (const std::string& word : words)
        array.push_back(word);
    return array;
}

// `fill` writes the other files into the folder that it is given, which lies beside the case's, and
// gives the text of case.toml. The case appears whole or not at all.
template <typename Fill>
void create_case_folder(const std::filesystem::path& folder, Fill fill) {
    const std::filesystem::path draft = draft_in(folder.parent_path());
    const Janitor janitor({draft});
    create_folder(draft);
    create_file(draft / "case.toml", fill(draft));
    load_case(draft);
    std::error_code error;
    rename(draft, folder, error);
    if (error && exists(folder))
        throw std::runtime_error(
            fmt::format("{} exists already. Choose another name", folder.string()));
    if (error)
        throw std::system_error(error, "cannot create " + folder.string());
}

std::string toml_of(const Schedule& schedule, const std::filesystem::path& folder,
                    const std::string& schedule_name) {
    const Settings& settings = schedule.settings;
    toml::array allowed;
    for (const Allowance& allowance : settings.allowed)
        allowed.push_back(text_of(allowance));
    const toml::table table{
        {"format", case_format},
        {"title", fmt::format("{} in {}", name_of(schedule.failure), settings.command.front())},
        {"directory", std::filesystem::relative(schedule.directory, folder).string()},
        {"command", toml_of(settings.command)},
        {"ranks", settings.ranks},
        {"buffering", std::string(name_of(settings.buffering))},
        {"expect_exit", settings.expected_exit},
        {"check", settings.check},
        {"allow", allowed},
        {"stall_seconds", settings.stall_seconds},
        {"timeout_seconds", settings.timeout_seconds},
        {"schedule", schedule_name},
        {"fixed_schedules", default_fixed_schedules}};
    std::ostringstream text;
    text << "# `mpirepro run` starts `command` in `directory`, which is relative to this folder. "
            "It tries\n"
            "# `schedule` first, and then searches `fixed_schedules` more. Any failure makes it "
            "red.\n"
         << table << "\n";
    return text.str();
}

} // namespace

Case load_case(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "case.toml";
    const std::string text = read_file(file, case_bytes_max);
    try {
        const toml::table table = toml::parse(text);
        return case_from(TomlTable(&table, ""), std::filesystem::canonical(folder));
    } catch (const toml::parse_error& error) {
        throw std::runtime_error(fmt::format("{}:{}: {}", file.string(), error.source().begin.line,
                                             error.description()));
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("{}: {}", file.string(), error.what()));
    }
}

void create_case(const std::filesystem::path& folder, Schedule schedule) {
    make_paths_relative(schedule.settings, schedule.directory);
    schedule.ran_in.clear();
    create_case_folder(folder, [&](const std::filesystem::path& draft) {
        return toml_of(schedule, folder, save_schedule(schedule, draft, "failure").filename());
    });
}

void create_statistical_case(const std::filesystem::path& folder,
                             const std::filesystem::path& report_file, const Job& job,
                             std::uint64_t runs) {
    const std::string pasted = read_file(report_file, report_bytes_max);
    const Report report = parse_report(pasted);
    if (report.failures.empty())
        throw std::runtime_error(
            fmt::format("no failure was recognised in {}", report_file.string()));
    const Signature& reported = report.failures.front();
    const std::vector<std::string> frames = top_frames(reported);
    Settings settings = job.settings;
    make_paths_relative(settings, job.directory);
    create_case_folder(folder, [&](const std::filesystem::path& draft) {
        create_file(draft / "report.txt", pasted);
        std::ostringstream text;
        text << "# `mpirepro run` starts `command` in `directory`, which is relative to this "
                "folder, up to\n"
                "# `runs` times. Any failure makes it red, and is compared with the first one in "
                "`report`.\n"
             << toml::table{{"format", case_format},
                            {"title", headline_of(reported) +
                                          (frames.empty() ? "" : " in " + frames.front())},
                            {"directory",
                             std::filesystem::relative(job.directory, folder).string()},
                            {"command", toml_of(settings.command)},
                            {"report", "report.txt"},
                            {"runs", static_cast<std::int64_t>(runs)},
                            {"timeout_seconds", job.settings.timeout_seconds}}
             << "\n";
        return text.str();
    });
}

} // namespace mpirepro
