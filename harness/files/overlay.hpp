// The tree that a run sees: the real one, with some paths taken over by a private mirror.
//
// A path that has been taken, and all below it, is looked up in the mirror alone. So a file that
// is taken but has no copy there has been removed.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <sys/stat.h>

namespace mpirepro::files {

enum class Area {
    original,  // the user's, and never written to
    mirror,    // taken
    temporary, // TMPDIR
    harmless,  // devices, the kernel's own files, captured output
    elsewhere,
};

struct Place {
    std::string path; // as the run knows it: absolute, without links
    std::string real;
    Area area = Area::harmless;
    struct stat status{};
    bool diverted = false; // the kernel would not find it by the name that the run gave

    bool exists() const { return status.st_mode != 0; }
    bool is_directory() const { return S_ISDIR(status.st_mode); }
    bool is_private() const { return area == Area::original || area == Area::mirror; }
};

bool is_within(const std::string& path, const std::string& folder);
std::string parent_of(const std::string& path);
std::string child_of(const std::string& folder, const std::string& name);

class Overlay {
public:
    // Of the user's files, for one run.
    static constexpr std::uint64_t copied_bytes_max = std::uint64_t{1} << 30U;
    static constexpr std::uint64_t copied_files_max = 100'000;

    struct Changes {
        std::set<std::string> taken;
        std::set<std::string> altered_folders; // only their own attributes are in the mirror
        std::uint64_t copied_bytes = 0;
        std::uint64_t copied_files = 0;
    };

    // Both are canonical. The mirror and TMPDIR lie in `scratch`.
    Overlay(std::string working_directory, const std::string& scratch);

    const std::string& mirror() const { return mirror_; }
    const std::string& temporary_folder() const { return temporary_; }

    // `path` has no links in it, except perhaps at its end. Throws CallError.
    Place locate(const std::string& path) const;
    // The run's name for what the kernel calls `real`.
    std::string path_of(const std::string& real) const;

    bool holds_working_directory(const Place& folder) const {
        return is_within(working_directory_, folder.path);
    }

    // Whether the kernel's listing of this folder would be wrong.
    bool is_mixed(const Place& folder) const;
    std::map<std::string, Place> list(const Place& folder) const;

    // Each of these leaves a place outside Area::original alone.
    void take_as_absent(Place& place);
    void take_as_empty(Place& place);
    void take_whole(Place& place);
    void take_attributes(Place& place);

    // Forgets all changes, and empties the mirror and TMPDIR.
    void clear();

    Changes changes;

private:
    bool is_taken(const std::string& path) const;
    Area area_of(const std::string& path) const;
    std::string make_room_for(const Place& place) const;
    void copy_into_mirror(const Place& place);
    void mark_taken(Place& place);

    std::string working_directory_;
    struct stat working_status_{};
    std::string scratch_;
    std::string mirror_;
    std::string temporary_;
};

} // namespace mpirepro::files
