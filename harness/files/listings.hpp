// Answers getdents64 for folders whose entries are partly the user's and partly the run's.
#pragma once

#include "files/caller.hpp"
#include "files/overlay.hpp"

#include <vector>

namespace mpirepro::files {

class Listings {
public:
    void serve(Caller& caller, const Overlay& overlay, const Place& folder);
    void clear() { records_.clear(); }

private:
    void add_record(const std::string& name, const struct stat& status);

    // Each listing of this run as it stood when it began, ended by an empty record.
    std::vector<std::string> records_;
};

} // namespace mpirepro::files
