// What the user said about a job, which schedules and cases remember.
#pragma once

#include "schedule/decision.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mpirepro {

struct Settings {
    std::vector<std::string> command;
    int ranks = 1;
    Buffering buffering = Buffering::any;
    int expected_exit = 0;
    std::string check;         // a shell command, or empty
    std::uint64_t entropy = 0; // seeds the program's random sources
    double stall_seconds = 4;
    double timeout_seconds = 300;

    bool operator==(const Settings&) const = default;
};

std::string_view name_of(Buffering buffering);
// These two throw std::runtime_error with the cause.
Buffering buffering_named(std::string_view name);
void validate(const Settings& settings);

} // namespace mpirepro
