// Puts folders of ours back as they were.
#include "files/snapshot.hpp"

#include "base/descriptor.hpp"
#include "files/copying.hpp"

namespace mpirepro::files {

Snapshot::Snapshot(std::vector<std::filesystem::path> roots, std::filesystem::path store)
    : roots_(std::move(roots)), store_(std::move(store)) {
    std::filesystem::create_directory(store_);
    for (const std::filesystem::path& root : roots_)
        record(root);
}

// A second name, which keeps the inode when a run removes the first.
std::filesystem::path Snapshot::anchor_of(ino_t file) const {
    return store_ / std::to_string(file);
}

std::filesystem::path Snapshot::backup_of(ino_t file) const {
    return store_ / (std::to_string(file) + ".content");
}

void Snapshot::record(const std::filesystem::path& path) {
    struct stat status{};
    checked(lstat(path.c_str(), &status), "examine " + path.string());
    names_[path] = status.st_ino;
    const bool is_new = files_.emplace(status.st_ino, status).second;
    if (S_ISDIR(status.st_mode))
        for (const auto& entry : std::filesystem::directory_iterator(path))
            record(entry);
    else if (is_new)
        std::filesystem::create_hard_link(path, anchor_of(status.st_ino));
}

void Snapshot::expect_change(const struct stat& file) {
    const auto known = files_.find(file.st_ino);
    if (known == files_.end() || known->second.st_dev != file.st_dev || !S_ISREG(file.st_mode) ||
        !S_ISREG(known->second.st_mode))
        return;
    if (backed_up_.insert(file.st_ino).second)
        copy_content(anchor_of(file.st_ino), backup_of(file.st_ino));
    changed_.insert(file.st_ino);
}

void Snapshot::expect_change_in_every_run(const struct stat& file) {
    expect_change(file);
    always_changed_ = changed_;
}

void Snapshot::expect_any_change() {
    for (const auto& [inode, status] : files_)
        expect_change_in_every_run(status);
}

void Snapshot::prune(const std::filesystem::path& path,
                     std::set<std::filesystem::path>& found) const {
    const auto name = names_.find(path);
    struct stat status{};
    if (name == names_.end() || lstat(path.c_str(), &status) != 0 ||
        status.st_ino != name->second) {
        remove_tree(path);
        return;
    }
    found.insert(path);
    if (!S_ISDIR(status.st_mode))
        return;
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        chmod(path.c_str(), S_IRWXU);
    for (const auto& entry : std::filesystem::directory_iterator(path))
        prune(entry, found);
}

bool Snapshot::restore() {
    std::set<std::filesystem::path> found;
    for (const std::filesystem::path& root : roots_)
        prune(root, found);
    for (const auto& [path, inode] : names_) {
        if (found.contains(path))
            continue;
        if (S_ISDIR(files_.at(inode).st_mode))
            return false;
        std::filesystem::create_hard_link(anchor_of(inode), path);
    }
    for (const ino_t inode : std::exchange(changed_, always_changed_)) {
        chmod(anchor_of(inode).c_str(), S_IRWXU);
        copy_content(backup_of(inode), anchor_of(inode));
        copy_attributes(files_.at(inode), anchor_of(inode));
    }
    for (const auto& [path, inode] : names_)
        if (const struct stat& status = files_.at(inode); S_ISDIR(status.st_mode))
            copy_attributes(status, path);
    return true;
}

} // namespace mpirepro::files
