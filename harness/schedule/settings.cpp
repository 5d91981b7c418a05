// What the user said about a job, which schedules and cases remember.
#include "schedule/settings.hpp"

#include "base/spellings.hpp"
#include "control/job.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <fmt/format.h>
#include <stdexcept>

namespace mpirepro {
namespace {

Allowance allowance_from(std::string_view text) {
    using minimpi::control::check_names;
    const std::string_view name = text.substr(0, text.find('@'));
    const auto* found = std::ranges::find(check_names, name);
    if (found == check_names.end())
        throw std::runtime_error(fmt::format("there is no check named '{}'. The checks are: {}",
                                             name, fmt::join(check_names, ", ")));
    Allowance allowance{static_cast<minimpi::control::Check>(found - check_names.begin())};
    if (name == text)
        return allowance;
    const std::string_view place = text.substr(name.size() + 1);
    const std::size_t colon = std::min(place.rfind(':'), place.size());
    const std::string_view digits = place.substr(std::min(colon + 1, place.size()));
    allowance.file = place.substr(0, colon);
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), allowance.line);
    if (allowance.file.empty() || error != std::errc{} || end != digits.end() || allowance.line < 1)
        throw std::runtime_error(
            fmt::format("'{}' names no source line. Write it like {}@halo.c:42", text, name));
    return allowance;
}

} // namespace

std::string text_of(const Allowance& allowance) {
    const std::string_view name = name_of(allowance.check);
    return allowance.file.empty() ? std::string(name)
                                  : fmt::format("{}@{}:{}", name, allowance.file, allowance.line);
}

void allow(Settings& settings, std::string_view allowance) {
    if (const Allowance parsed = allowance_from(allowance);
        std::ranges::count(settings.allowed, parsed) == 0)
        settings.allowed.push_back(parsed);
}

std::string_view name_of(Buffering buffering) {
    return spellings::bufferings.at(static_cast<std::size_t>(buffering));
}

Buffering buffering_named(std::string_view name) {
    const auto* found = std::ranges::find(spellings::bufferings, name);
    if (found == spellings::bufferings.end())
        throw std::runtime_error(fmt::format("buffering is '{}', not always, never or any", name));
    return static_cast<Buffering>(found - spellings::bufferings.begin());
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
