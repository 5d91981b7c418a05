// Follows a caller's path through the overlay, as the kernel would through a mounted one.
#pragma once

#include "files/caller.hpp"
#include "files/overlay.hpp"

#include <span>

namespace mpirepro::files {

struct PathWalk {
    const Overlay& overlay;
    const Caller& caller;
    std::span<const pid_t> ranks; // their real ids

    // Only the last name may be missing. An empty path means the descriptor's own file.
    // Throws CallError.
    Place resolve(int directory, const std::string& path, bool follow_last) const;

    // The real id for a rank's steady one, or 0.
    pid_t rank_process(long id) const;

private:
    Place walk(Place place, const std::string& path, bool follow_last, int& links_left) const;
    Place follow(const Place& link, int& links_left) const;
    Place step(const Place& folder, const std::string& name) const;
};

} // namespace mpirepro::files
