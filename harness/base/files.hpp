// Reads and writes whole files. Each function throws std::runtime_error with the file and cause.
#pragma once

#include "base/descriptor.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace mpirepro {

std::string read_file(const std::filesystem::path& file, std::size_t bytes_max);

// The last lines of an open file that takes a command's output.
std::string tail_of(const Descriptor& file);

// The file appears whole or not at all. False if the name is taken: nothing is ever overwritten.
bool create_file(const std::filesystem::path& file, std::string_view content);

// The same, but an older file gives way, even to a write that fails. A device or pipe is written
// to.
void replace_file(const std::filesystem::path& file, std::string_view content);

// With the folders above it, unless it is there.
void create_folder(const std::filesystem::path& folder);

} // namespace mpirepro
