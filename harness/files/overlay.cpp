// The tree that a run sees: the real one, with some paths taken over by a private mirror.
#include "files/overlay.hpp"

#include "base/mirror_name.hpp"
#include "base/steady_ids.hpp"
#include "files/caller.hpp"
#include "files/copying.hpp"

#include <charconv>
#include <climits>
#include <fmt/core.h>

namespace mpirepro::files {
namespace {

bool mentions_steady_id(std::string_view path) {
    static const std::size_t digits = std::to_string(first_steady_id).size();
    for (; path.size() >= digits; path.remove_prefix(1)) {
        long number = 0;
        std::from_chars(&path.front(), &path.front() + digits, number);
        if (is_steady_id(number))
            return true;
    }
    return false;
}

} // namespace

bool is_within(const std::string& path, const std::string& folder) {
    return path.starts_with(folder) &&
           (path.size() == folder.size() || folder == "/" || path[folder.size()] == '/');
}

std::string parent_of(const std::string& path) {
    return path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

std::string child_of(const std::string& folder, const std::string& name) {
    return (folder == "/" ? folder : folder + "/") + name;
}

Overlay::Overlay(std::string working_directory, const std::string& scratch)
    : working_directory_(std::move(working_directory)), scratch_(scratch),
      mirror_(child_of(scratch, mirror_name)), temporary_(child_of(scratch, "tmp")) {
    checked(stat(working_directory_.c_str(), &working_status_), "examine " + working_directory_);
}

void Overlay::clear() {
    changes = {};
    remove_tree(mirror_);
    remove_tree(temporary_);
    std::filesystem::create_directories(mirror_ + working_directory_);
    std::filesystem::create_directory(temporary_);
}

bool Overlay::is_taken(const std::string& path) const {
    if (changes.taken.empty())
        return false;
    for (std::string part = path; part != "/"; part = parent_of(part))
        if (changes.taken.contains(part))
            return true;
    return false;
}

Area Overlay::area_of(const std::string& path) const {
    if (is_within(path, temporary_))
        return Area::temporary;
    if (is_within(path, scratch_) || is_within(path, "/proc"))
        return Area::harmless;
    if (is_taken(path))
        return Area::mirror;
    // A name made from a process id is meant to be new in each run.
    if (mentions_steady_id(path))
        return Area::original;
    return is_within(path, working_directory_) && !is_within(path, "/sys") ? Area::original
                                                                           : Area::elsewhere;
}

Place Overlay::locate(const std::string& path) const {
    // A walk through our own folder must not come out among the user's files.
    if (path == mirror_)
        throw CallError{ENOENT};
    Place place{.path = path, .area = area_of(path)};
    place.diverted = place.area == Area::mirror || changes.altered_folders.contains(path);
    place.real = place.diverted ? mirror_ + path : path;
    if (place.real.size() >= PATH_MAX)
        throw std::runtime_error(path + " is too long a path");
    if (lstat(place.real.c_str(), &place.status) != 0 && errno != ENOENT)
        throw CallError{errno};
    // A second mount of the working directory.
    if (place.area == Area::elsewhere && place.status.st_ino == working_status_.st_ino &&
        place.status.st_dev == working_status_.st_dev && path != working_directory_)
        return locate(working_directory_);
    return place;
}

std::string Overlay::path_of(const std::string& real) const {
    if (!is_within(real, mirror_) || real == mirror_)
        return real;
    const std::string path = real.substr(mirror_.size());
    return area_of(path) != Area::elsewhere ? path : real;
}

bool Overlay::is_mixed(const Place& folder) const {
    const auto below = changes.taken.lower_bound(child_of(folder.path, ""));
    return folder.area != Area::mirror && folder.area != Area::harmless &&
           (folder.real != folder.path ||
            (below != changes.taken.end() && is_within(*below, folder.path)));
}

std::map<std::string, Place> Overlay::list(const Place& folder) const {
    std::map<std::string, Place> entries;
    for (const std::string& side : {folder.path, mirror_ + folder.path}) {
        std::error_code absent;
        for (const auto& entry : std::filesystem::directory_iterator(side, absent)) {
            const std::string name = entry.path().filename();
            if (Place place = locate(child_of(folder.path, name)); place.exists())
                entries.emplace(name, std::move(place));
        }
    }
    return entries;
}

std::string Overlay::make_room_for(const Place& place) const {
    std::filesystem::create_directories(mirror_ + parent_of(place.path));
    return mirror_ + place.path;
}

void Overlay::mark_taken(Place& place) {
    changes.taken.insert(place.path);
    place = locate(place.path);
}

void Overlay::take_as_absent(Place& place) {
    if (place.area != Area::original)
        return;
    remove_tree(make_room_for(place));
    mark_taken(place);
}

void Overlay::take_as_empty(Place& place) {
    if (place.area != Area::original)
        return;
    const std::string copy = make_room_for(place);
    checked(mknod(copy.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0), "create " + copy);
    copy_attributes(place.status, copy);
    mark_taken(place);
}

void Overlay::copy_into_mirror(const Place& place) {
    if (place.area == Area::mirror)
        return;
    if (place.area != Area::original ||
        !(place.is_directory() || S_ISREG(place.status.st_mode) || S_ISLNK(place.status.st_mode)))
        throw std::runtime_error(place.path + " is not a file that can be copied");
    changes.copied_bytes += static_cast<std::uint64_t>(place.status.st_blocks) * S_BLKSIZE;
    if (changes.copied_bytes > copied_bytes_max || ++changes.copied_files > copied_files_max)
        throw std::runtime_error(
            fmt::format("with {}, it changes or moves more than {} GiB or {} existing files",
                        place.path, copied_bytes_max >> 30U, copied_files_max));
    const std::string copy = make_room_for(place);
    if (!place.is_directory()) {
        copy_tree(place.real, copy);
        return;
    }
    std::filesystem::create_directory(copy);
    for (const auto& [name, child] : list(place))
        copy_into_mirror(child);
    copy_attributes(place.status, copy);
}

void Overlay::take_whole(Place& place) {
    if (place.area != Area::original)
        return;
    copy_into_mirror(place);
    mark_taken(place);
}

void Overlay::take_attributes(Place& place) {
    if (!place.is_directory())
        take_whole(place);
    if (place.area != Area::original || !changes.altered_folders.insert(place.path).second)
        return;
    std::filesystem::create_directories(mirror_ + place.path);
    copy_attributes(place.status, mirror_ + place.path);
    place = locate(place.path);
}

} // namespace mpirepro::files
