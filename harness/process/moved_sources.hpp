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

} // namespace mpirepro
