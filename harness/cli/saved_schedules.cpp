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
    const auto is_only_there = [&](const std::string& word) {
        return !word.empty() && !std::filesystem::exists(word, ignored) &&
               std::filesystem::exists(schedule.directory / word, ignored);
    };
    const std::vector<std::string>& words = job.settings.command;
    const std::string& program = words.front();
    // CTest gives the program's full path, so then only its arguments can tell.
    if (program.starts_with('/') ? std::ranges::any_of(words, is_only_there)
                                 : program.find('/') != std::string::npos && is_only_there(program))
        job.directory = schedule.directory;
    return job;
}

} // namespace mpirepro::cli
