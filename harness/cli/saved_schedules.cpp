// Finds the job of a saved schedule again, for the verbs that take one.
#include "cli/verbs.hpp"
#include "output/terminal.hpp"
#include "report/quoting.hpp"
#include "schedule/relocation.hpp"

#include <fmt/core.h>

namespace mpirepro::cli {
namespace {

void require_saved_program(const Relocated& found) try {
    find_program(found.settings.command.front(), found.directory);
} catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}. Or run this in the checkout that has it, or name it: -- PROGRAM [ARG...]",
                    error.what()));
}

} // namespace

Job job_of(const Schedule& schedule, const std::vector<std::string>& command) {
    const std::filesystem::path here = std::filesystem::current_path();
    Relocated found =
        command.empty() ? relocate(schedule, here) : relocate(schedule, here, command);
    if (command.empty())
        require_saved_program(found);
    if (command.empty() && (found.directory != here || found.settings != schedule.settings))
        print_error_line(fmt::format("mpirepro: running {} in {}",
                                     shell_command(found.settings.command),
                                     found.directory.string()));
    return {.settings = std::move(found.settings),
            .directory = std::move(found.directory),
            .input = std::make_shared<SharedInput>(schedule.input)};
}

} // namespace mpirepro::cli
