// mpirepro new: keeps a failure as a case in the user's repository.
#include "case/catalogue.hpp"
#include "cli/verbs.hpp"
#include "output/json.hpp"
#include "output/terminal.hpp"

#include <fmt/core.h>

namespace mpirepro::cli {

ExitStatus new_case(const NewArguments& arguments, bool json) {
    const std::string& name = arguments.name;
    if (name.empty() || name.find('/') != std::string::npos || name.starts_with('.') ||
        name.starts_with('-'))
        throw std::runtime_error(
            fmt::format("'{}' cannot name a case. Use a folder name, such as ring-deadlock", name));
    Schedule schedule = load_schedule(arguments.from);
    if (schedule.origin)
        throw std::runtime_error(fmt::format("{} belongs to the case {} already",
                                             arguments.from.string(), schedule.origin->name));
    const Job job = job_of(schedule, arguments.command);
    find_program(job.settings.command.front(), job.directory);
    schedule.settings = job.settings;
    schedule.directory = job.directory;

    const std::filesystem::path folder = own_cases_home() / name;
    create_case(folder, schedule);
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
