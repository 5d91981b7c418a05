// Follows a caller's path through the overlay, as the kernel would through a mounted one.
#include "files/path_walk.hpp"

#include "base/steady_ids.hpp"

#include <filesystem>

namespace mpirepro::files {
namespace {

constexpr int links_max = 40; // the kernel's MAXSYMLINKS

} // namespace

pid_t PathWalk::rank_process(long id) const {
    const auto rank = static_cast<std::size_t>(id - first_steady_id);
    return rank < ranks.size() ? ranks[rank] : 0;
}

Place PathWalk::step(const Place& folder, const std::string& name) const {
    if (name == "..")
        return overlay.locate(parent_of(folder.path));
    if (folder.path == "/proc" && name == "self")
        return overlay.locate(caller.folder());
    if (folder.path == "/proc" && name == "thread-self")
        return overlay.locate(caller.folder() + "/task/" + std::to_string(caller.thread()));
    const pid_t rank =
        is_within(folder.path, "/proc") ? rank_process(std::strtol(name.c_str(), nullptr, 10)) : 0;
    Place place = overlay.locate(child_of(folder.path, rank != 0 ? std::to_string(rank) : name));
    place.diverted |= rank != 0;
    return place;
}

Place PathWalk::follow(const Place& link, int& links_left) const {
    std::error_code error;
    const std::string target = std::filesystem::read_symlink(link.real, error);
    if (error || --links_left < 0)
        throw CallError{error ? error.value() : ELOOP};
    if (!is_within(link.path, "/proc") || parent_of(link.path) == "/proc")
        return walk(overlay.locate(parent_of(link.path)), target, true, links_left);
    // A process's links lead straight to a file, which may have no name: a pipe, a removed file.
    Place place = link;
    relayed(stat(link.real.c_str(), &place.status));
    if (!target.starts_with('/') || place.status.st_nlink == 0)
        return place;
    place = overlay.locate(overlay.path_of(target));
    place.diverted |= place.path != target;
    return place;
}

Place PathWalk::walk(Place place, const std::string& path, bool follow_last,
                     int& links_left) const {
    const std::string names = overlay.path_of(path);
    bool diverted = names != path;
    if (names.starts_with('/'))
        place = overlay.locate("/");
    for (std::size_t start = names.find_first_not_of('/'); start != std::string::npos;) {
        const std::size_t end = names.find('/', start);
        const std::string name = names.substr(start, end - start);
        start = names.find_first_not_of('/', end);
        if (!place.is_directory() || place.status.st_nlink == 0)
            throw CallError{place.exists() && !place.is_directory() ? ENOTDIR : ENOENT};
        diverted |= place.diverted;
        if (name != ".")
            place = step(place, name);
        if (S_ISLNK(place.status.st_mode) && (follow_last || start != std::string::npos)) {
            diverted |= place.diverted;
            place = follow(place, links_left);
        }
    }
    if (names.ends_with('/') && place.exists() && !place.is_directory())
        throw CallError{ENOTDIR};
    place.diverted |= diverted;
    return place;
}

Place PathWalk::resolve(int directory, const std::string& path, bool follow_last) const {
    int links_left = links_max;
    Place start;
    if (!path.starts_with('/')) {
        const Place link = overlay.locate(caller.link_of(directory));
        if (!link.exists())
            throw CallError{EBADF};
        start = follow(link, links_left);
    }
    return walk(std::move(start), path, follow_last, links_left);
}

} // namespace mpirepro::files
