// What the user said about a job, which schedules and cases remember.
#pragma once

#include "schedule/decision.hpp"
#include "schedule/variables.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mpirepro {

// `--allow CHECK[@FILE:LINE]`
struct Allowance {
    minimpi::control::Check check{};
    std::string file; // the end of a path, or empty for anywhere
    int line = 0;

    bool operator==(const Allowance&) const = default;
};

struct Settings {
    std::vector<std::string> command;
    int ranks = 1;
    Buffering buffering = Buffering::any;
    int expected_exit = 0;
    std::string check;         // a shell command, or empty
    std::uint64_t entropy = 0; // seeds the program's random sources
    std::vector<Allowance> allowed;
    double stall_seconds = 4;
    double timeout_seconds = 300;
    std::optional<Variables> variables; // without them, the program gets ours

    bool operator==(const Settings&) const = default;
};

std::string_view name_of(Buffering buffering);
std::string text_of(const Allowance& allowance);
// These three throw std::runtime_error with the cause.
void allow(Settings& settings, std::string_view allowance);
Buffering buffering_named(std::string_view name);
void validate(const Settings& settings);

} // namespace mpirepro
