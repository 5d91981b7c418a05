// Finds the job of a saved schedule again, for the verbs that take one.
#include "cli/verbs.hpp"

namespace mpirepro::cli {

Job job_of(const Schedule& schedule, const std::vector<std::string>& command) {
    Job job{.settings = schedule.settings, .input = std::make_shared<SharedInput>(schedule.input)};
    if (!command.empty()) {
        job.settings.command = command;
        return job;
    }
    // Here comes first: the file may come from another checkout, which has its own program.
    std::error_code ignored;
    const std::string& program = job.settings.command.front();
    const bool is_relative = program.find('/') != std::string::npos && !program.starts_with('/');
    if (is_relative && !std::filesystem::exists(program, ignored) &&
        std::filesystem::exists(schedule.directory / program, ignored))
        job.directory = schedule.directory;
    return job;
}

} // namespace mpirepro::cli
