// A temporary folder that goes away however the harness ends.
#pragma once

#include "process/janitor.hpp"

namespace mpirepro {

class Scratch {
public:
    Scratch();

    const std::filesystem::path& folder() const { return folder_; }
    Janitor& janitor() { return janitor_; }

private:
    std::filesystem::path folder_;
    Janitor janitor_;
};

} // namespace mpirepro
