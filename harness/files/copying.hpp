// Copies and removes files and trees, whatever their modes.
#pragma once

#include <filesystem>
#include <sys/stat.h>

namespace mpirepro::files {

// Replaces the content of `to` in place, or creates it. Holes stay holes.
void copy_content(const std::filesystem::path& from, const std::filesystem::path& to);

// Gives a file the mode and times of another.
void copy_attributes(const struct stat& from, const std::filesystem::path& to);

// Folders that exist already are filled. Devices, pipes and sockets are left out.
void copy_tree(const std::filesystem::path& from, const std::filesystem::path& to);

void remove_tree(const std::filesystem::path& path);

} // namespace mpirepro::files
