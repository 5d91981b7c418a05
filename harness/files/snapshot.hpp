// Puts folders of ours back as they were. Files keep their inodes, since the fork server may hold
// them open, and their content is saved only when it is about to change.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <sys/stat.h>
#include <vector>

namespace mpirepro::files {

class Snapshot {
public:
    // `store` is a new folder on the same file system as the roots.
    Snapshot(std::vector<std::filesystem::path> roots, std::filesystem::path store);

    // Both ignore a file that is not in the snapshot.
    void expect_change(const struct stat& file);
    void expect_change_in_every_run(const struct stat& file);
    // For runs that nobody watches.
    void expect_any_change();

    bool changes_in_every_run() const { return !always_changed_.empty(); }

    // False if a folder has been removed, which cannot be undone for a process that stands in it.
    bool restore();

private:
    void record(const std::filesystem::path& path);
    void prune(const std::filesystem::path& path, std::set<std::filesystem::path>& found) const;
    std::filesystem::path anchor_of(ino_t file) const;
    std::filesystem::path backup_of(ino_t file) const;

    std::vector<std::filesystem::path> roots_;
    std::filesystem::path store_;
    std::map<std::filesystem::path, ino_t> names_;
    std::map<ino_t, struct stat> files_;
    std::set<ino_t> backed_up_;
    std::set<ino_t> changed_;
    std::set<ino_t> always_changed_;
};

} // namespace mpirepro::files
