// Copies and removes files and trees, whatever their modes.
#include "files/copying.hpp"

#include "base/descriptor.hpp"

#include <array>
#include <fcntl.h>
#include <sys/sendfile.h>

namespace mpirepro::files {

void copy_content(const std::filesystem::path& from, const std::filesystem::path& to) {
    const std::string action = "copy " + from.string();
    const Descriptor source(checked(open(from.c_str(), O_RDONLY | O_CLOEXEC), action));
    const Descriptor copy(
        checked(open(to.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), action));
    checked(ftruncate(copy.get(), lseek(source.get(), 0, SEEK_END)), action);
    for (off_t position = 0; (position = lseek(source.get(), position, SEEK_DATA)) >= 0;) {
        const off_t hole = lseek(source.get(), position, SEEK_HOLE);
        lseek(copy.get(), position, SEEK_SET);
        if (checked(sendfile(copy.get(), source.get(), &position,
                             static_cast<std::size_t>(hole - position)),
                    action) == 0)
            break;
    }
}

void copy_attributes(const struct stat& from, const std::filesystem::path& to) {
    const std::string action = "set the attributes of " + to.string();
    if (!S_ISLNK(from.st_mode))
        checked(chmod(to.c_str(), from.st_mode & ALLPERMS), action);
    const std::array times{from.st_atim, from.st_mtim};
    checked(utimensat(AT_FDCWD, to.c_str(), times.data(), AT_SYMLINK_NOFOLLOW), action);
}

void copy_tree(const std::filesystem::path& from, const std::filesystem::path& to) {
    struct stat status{};
    checked(lstat(from.c_str(), &status), "copy " + from.string());
    if (S_ISDIR(status.st_mode)) {
        std::filesystem::create_directory(to);
        for (const auto& entry : std::filesystem::directory_iterator(from))
            copy_tree(entry, to / entry.path().filename());
    } else if (S_ISLNK(status.st_mode)) {
        std::filesystem::copy_symlink(from, to);
    } else if (S_ISREG(status.st_mode)) {
        copy_content(from, to);
    } else {
        return;
    }
    copy_attributes(status, to);
}

void remove_tree(const std::filesystem::path& path) {
    if (unlink(path.c_str()) == 0 || errno == ENOENT)
        return;
    checked(errno == EISDIR ? chmod(path.c_str(), S_IRWXU) : -1, "remove " + path.string());
    for (const auto& entry : std::filesystem::directory_iterator(path))
        remove_tree(entry);
    std::filesystem::remove(path);
}

} // namespace mpirepro::files
