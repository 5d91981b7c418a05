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

std::filesystem::path source_file_now(const std::filesystem::path& file) {
    for (const MovedFolder& folder : moved_sources())
        if (const auto inside = file.lexically_normal().lexically_relative(folder.from);
            !inside.empty() && *inside.begin() != "..")
            return folder.to / inside;
    return file;
}

} // namespace mpirepro
