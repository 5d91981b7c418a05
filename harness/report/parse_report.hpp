// Reads the failures out of a report as it was pasted.
#pragma once

#include "report/signature.hpp"

#include <filesystem>

namespace mpirepro {

struct Report {
    // In the order of the text; empty if it shows none. What a launcher says after a failure is
    // listed only where the text has nothing better.
    std::vector<Signature> failures;
};

inline constexpr std::size_t report_bytes_max = std::size_t{128} << 20U;
inline constexpr std::size_t report_failures_max = 1000; // reading stops there

Report parse_report(std::string_view pasted);

// Throws std::runtime_error, naming the file and the cause, if it is unreadable or too large.
// "-" is standard input.
Report read_report(const std::filesystem::path& file);

} // namespace mpirepro
