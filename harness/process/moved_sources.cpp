// Reads the list that harness/package/install.cmake writes.
#include "process/moved_sources.hpp"

#include "process/installation.hpp"

#include <fstream>

namespace mpirepro {

std::vector<MovedFolder> moved_sources() {
    const std::filesystem::path root = installation_root();
    std::ifstream list(root / "share/mpirepro/moved-sources");
    std::vector<MovedFolder> folders;
    for (std::string from, to; std::getline(list, from) && std::getline(list, to);)
        folders.push_back({from, root / to});
    return folders;
}

} // namespace mpirepro
