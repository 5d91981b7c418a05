// What the user said about a job, which schedules and cases remember.
#include "schedule/settings.hpp"

#include "control/job.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <stdexcept>

namespace mpirepro {
namespace {

constexpr std::array<std::string_view, 3> buffering_names{"any", "always", "never"};

} // namespace

std::string_view name_of(Buffering buffering) {
    return buffering_names.at(static_cast<std::size_t>(buffering));
}

Buffering buffering_named(std::string_view name) {
    const auto* found = std::ranges::find(buffering_names, name);
    if (found == buffering_names.end())
        throw std::runtime_error(fmt::format("buffering is '{}', not always, never or any", name));
    return static_cast<Buffering>(found - buffering_names.begin());
}

void validate(const Settings& settings) {
    if (settings.command.empty() || settings.command.front().empty())
        throw std::runtime_error("the command is empty");
    if (settings.ranks < 1 || settings.ranks > minimpi::job::ranks_max)
        throw std::runtime_error(fmt::format("ranks is {}, not between 1 and {}", settings.ranks,
                                             minimpi::job::ranks_max));
    if (settings.expected_exit < 0 || settings.expected_exit > 255)
        throw std::runtime_error(fmt::format(
            "the expected exit status is {}, not between 0 and 255", settings.expected_exit));
    if (!(settings.stall_seconds > 0) || !(settings.timeout_seconds > 0))
        throw std::runtime_error("the stall and timeout limits must be above zero");
}

} // namespace mpirepro
