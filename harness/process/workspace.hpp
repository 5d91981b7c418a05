// The files that one worker's runs see. Every run finds them as the first one did.
#pragma once

#include "process/child.hpp"

namespace mpirepro {

class Workspace {
public:
    // `folder` is empty and ours. `temporary_seed`, unless empty, is what TMPDIR starts with.
    Workspace(const std::filesystem::path& folder, std::filesystem::path working_directory,
              std::filesystem::path temporary_seed);

    // Makes a process, and all that it starts, see these files.
    void enclose(Launch& launch) const;

    // Before each run, while no process of the last one is left.
    void reset();

    const std::filesystem::path& temporary_folder() const { return temporary_folder_; }

private:
    std::filesystem::path working_directory_;
    std::filesystem::path temporary_folder_;
    std::filesystem::path temporary_seed_;
};

// Copies the content of one folder into another, and keeps the holes of sparse files.
void copy_folder(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace mpirepro
