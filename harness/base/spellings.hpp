// The words of the JSON output and of stored files, in the order of the command's enumerations.
#pragma once

#include <array>

namespace mpirepro::spellings {

inline constexpr std::array verdicts{"pass", "fail", "unknown"};
inline constexpr std::array failure_kinds{"none",      "signal",    "assert", "hang",
                                          "mpi-error", "sanitizer", "exit",   "check"};
inline constexpr std::array hang_causes{"deadlock", "livelock", "timeout"};
inline constexpr std::array bufferings{"any", "always", "never"};
inline constexpr std::array sides{"defect", "fixed"};

} // namespace mpirepro::spellings
