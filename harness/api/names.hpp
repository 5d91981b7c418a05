// How the command spells the values of the API's enumerations, in their order.
#pragma once

#include "mpirepro/api.hpp"

#include <array>
#include <string_view>

namespace mpirepro::api::names {

inline constexpr std::array verdicts{"unknown", "pass", "fail"};
inline constexpr std::array failure_kinds{"signal",    "assert", "hang", "mpi-error",
                                          "sanitizer", "exit",   "check"};
inline constexpr std::array hang_causes{"deadlock", "livelock", "timeout"};
inline constexpr std::array bufferings{"any", "always", "never"};
inline constexpr std::array sides{"fixed", "defect"};

template <typename Enum, std::size_t Count>
std::string of(Enum value, const std::array<const char*, Count>& names) {
    return names.at(static_cast<std::size_t>(value));
}

template <typename Enum, std::size_t Count>
Enum value_of(const std::string& name, const std::array<const char*, Count>& names) {
    for (std::size_t value = 0; value < Count; ++value)
        if (name == names[value])
            return static_cast<Enum>(value);
    throw Error("mpirepro answered with the unknown word " + name);
}

} // namespace mpirepro::api::names
