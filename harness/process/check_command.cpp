// Lets the user's --check command judge a run that ended normally.
#include "process/check_command.hpp"

#include "base/files.hpp"
#include "base/streams.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>

namespace mpirepro {

void apply_check_command(const Settings& settings, const Workspace& workspace,
                         const OutputFiles& files, Janitor& janitor, RunResult& result) {
    const Descriptor input(
        checked(open(files.output_path.c_str(), O_RDONLY | O_CLOEXEC), "read a run's output"));
    const Descriptor remarks = file_in_memory();
    Launch launch{.command = {"/bin/sh", "-c", settings.check},
                  .input = input.get(),
                  .output = remarks.get(),
                  .error = remarks.get(),
                  .own_group = true};
    restore_variables(launch.environment, settings.variables);
    preload_agent(launch.environment);
    launch.environment["MPIREPRO_STDOUT"] = files.output_path;
    launch.environment["MPIREPRO_STDERR"] = files.error_path;
    workspace.enclose(launch);
    Child command(launch);
    const Janitor::Guard guard(janitor, command);
    const std::optional<int> status = command.wait_for(settings.timeout_seconds);
    if (status == 0)
        return;

    std::string said = tail_of(remarks);
    said.erase(said.find_last_not_of('\n') + 1);
    const std::string message =
        fmt::format("`{}` {}{}{}", settings.check,
                    status ? "ended with " + describe_status(*status) : "timed out",
                    said.empty() ? "" : ": ", said);
    // 125 is "cannot tell", and the shell answers 126 or 127 for a command that it cannot run.
    if (!status || !WIFEXITED(*status) || was_killed(*status) ||
        (WEXITSTATUS(*status) >= 125 && WEXITSTATUS(*status) <= 127)) {
        result.verdict = Verdict::unknown;
        result.reason = "the check gave no answer: " + message;
        return;
    }
    result.verdict = Verdict::fail;
    result.failures.push_back({.signature = {.kind = FailureKind::check,
                                             .exit_status = WEXITSTATUS(*status),
                                             .message = message}});
}

} // namespace mpirepro
