// Carries a command from the checkout in which it ran over to another one.
#pragma once

#include "schedule/schedule.hpp"

namespace mpirepro {

struct Relocated {
    Settings settings;
    std::filesystem::path directory;
};

// Looks for the schedule's program around `here`, then around the schedule's file, and then where
// it ran. Paths in the command and the check follow it. If it is nowhere, nothing changes.
Relocated relocate(const Schedule& schedule, const std::filesystem::path& here);

// The same for a command that the user names, which runs `here`.
Relocated relocate(const Schedule& schedule, const std::filesystem::path& here,
                   const std::vector<std::string>& command);

// Makes the paths into the checkout around `directory` relative to that directory.
void make_paths_relative(Settings& settings, const std::filesystem::path& directory);

} // namespace mpirepro
