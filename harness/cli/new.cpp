// mpirepro new: keeps a failure as a case in the user's repository.
#include "case/catalogue.hpp"
#include "cli/verbs.hpp"
#include "output/json.hpp"
#include "output/terminal.hpp"
#include "report/quoting.hpp"

#include <fmt/core.h>

namespace mpirepro::cli {
namespace {

void keep_schedule(const NewArguments& arguments, const std::filesystem::path& folder) {
    Schedule schedule = load_schedule(arguments.from);
    if (schedule.origin)
        throw std::runtime_error(fmt::format("{} belongs to the case {} already",
                                             arguments.from.string(), schedule.origin->name));
    const Job job = job_of(schedule, arguments.command);
    find_program(job.settings.command.front(), job.directory);
    schedule.settings = job.settings;
    schedule.directory = job.directory;
    create_case(folder, schedule);
}

void keep_report(const NewArguments& arguments, const std::filesystem::path& folder) {
    if (arguments.command.empty())
        throw std::runtime_error("--report needs the command that failed, after --");
    find_program(arguments.command.front(), {});
    Job job{.directory = std::filesystem::current_path()};
    job.settings.command = arguments.command;
    job.settings.timeout_seconds = arguments.timeout_seconds;
    create_statistical_case(folder, arguments.report, job, arguments.runs);
}

} // namespace

ExitStatus new_case(const NewArguments& arguments, bool json) {
    const std::string& name = arguments.name;
    if (name.empty() || name.find('/') != std::string::npos || name.starts_with('.') ||
        name.starts_with('-'))
        throw std::runtime_error(
            fmt::format("'{}' cannot name a case. Use a folder name, such as ring-deadlock", name));
    const std::filesystem::path folder = own_cases_home() / name;
    if (!arguments.report.empty())
        keep_report(arguments, folder);
    else if (!arguments.from.empty())
        keep_schedule(arguments, folder);
    else
        throw std::runtime_error("new needs --from FILE, or --report FILE -- COMMAND...");
    if (json) {
        print_new_json(folder);
        return success;
    }
    print_line(
        printable(fmt::format("created {}\ncheck   {}", std::filesystem::proximate(folder).string(),
                              shell_command({"mpirepro", "run", name}))));
    return success;
}

} // namespace mpirepro::cli
