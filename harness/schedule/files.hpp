// Reads and writes whole files. Each function throws std::runtime_error with the file and cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mpirepro {

std::string read_file(const std::filesystem::path& file, std::size_t bytes_max);

// The file appears whole or not at all. False if the name is taken: nothing is ever overwritten.
bool create_file(const std::filesystem::path& file, std::string_view content);

} // namespace mpirepro
