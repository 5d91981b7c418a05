// Picks the real failures of a run from how its processes ended and what it printed.
#pragma once

#include "watch/deaths.hpp"

namespace mpirepro {

// What counts whatever the command's exit status: ranks that crashed, aborted or left early.
std::vector<Signature> failures_of_ranks(const std::vector<Death>& deaths, std::string_view output);

// For a command that ended with this status of waitpid, other than 0. Never empty.
std::vector<Signature> failures_of_command(const std::vector<Death>& deaths,
                                           std::string_view output, int status);

// For a job that is stuck: what left the others waiting.
std::vector<Signature> failures_before_hang(const std::vector<Death>& deaths,
                                            std::string_view output);

} // namespace mpirepro
