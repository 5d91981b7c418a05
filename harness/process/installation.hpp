// Where the other parts of mpirepro lie, relative to the running program.
#pragma once

#include <filesystem>

namespace mpirepro {

// The folder that holds bin/, lib/ and share/.
inline std::filesystem::path installation_root() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

} // namespace mpirepro
