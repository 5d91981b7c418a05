// What the user asked the launcher to do.
#pragma once

#include <span>
#include <stdexcept>
#include <vector>

namespace minimpi::launcher {

// Ends the launcher with this message and exit status.
struct LaunchError : std::runtime_error {
    LaunchError(int exit_status, const std::string& message)
        : std::runtime_error(message), status(exit_status) {}
    int status;
};

struct Program {
    int ranks = 1;
    std::vector<char*> arguments; // ends with a null pointer, as exec wants it
};

struct CommandLine {
    enum class Action { run, help, version };
    Action action = Action::run;
    bool label_lines = false;
    int ranks = 0;
    int timeout_seconds = 0; // none
    std::vector<Program> programs;
};

extern const char* const usage;

CommandLine parse_command_line(std::span<char*> words);

} // namespace minimpi::launcher
