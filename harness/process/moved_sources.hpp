// Where an installed tree holds the sources that its debug information names.
#pragma once

#include <filesystem>
#include <vector>

namespace mpirepro {

struct MovedFolder {
    std::filesystem::path from; // when it was compiled
    std::filesystem::path to;
};

// Empty in a build folder.
std::vector<MovedFolder> moved_sources();

// Where to read a file that debug information names.
std::filesystem::path source_file_now(const std::filesystem::path& file);

} // namespace mpirepro
