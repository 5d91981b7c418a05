// Reads the failures out of a report as it was pasted.
#pragma once

#include "report/signature.hpp"

#include <filesystem>

namespace mpirepro {

struct Report {
    std::vector<Signature> failures; // in the order of the text; empty if it shows none
};

inline constexpr std::size_t report_bytes_max = std::size_t{128} << 20U;

Report parse_report(std::string_view pasted);

// Throws std::runtime_error, naming the file and the cause, if it is unreadable or too large.
Report read_report(const std::filesystem::path& file);

} // namespace mpirepro
