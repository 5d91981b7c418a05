// The files that one worker's runs see.
#include "process/workspace.hpp"

#include "process/descriptor.hpp"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

namespace mpirepro {
namespace {

void copy_sparse_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    const std::string action = "copy " + from.string();
    const Descriptor source(checked(open(from.c_str(), O_RDONLY | O_CLOEXEC), action));
    struct stat status{};
    checked(fstat(source.get(), &status), action);
    const Descriptor copy(
        checked(open(to.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status.st_mode), action));
    checked(ftruncate(copy.get(), status.st_size), action);
    for (off_t position = 0; (position = lseek(source.get(), position, SEEK_DATA)) >= 0;) {
        const off_t hole = lseek(source.get(), position, SEEK_HOLE);
        lseek(copy.get(), position, SEEK_SET);
        if (checked(sendfile(copy.get(), source.get(), &position,
                             static_cast<std::size_t>(hole - position)),
                    action) == 0)
            break;
    }
}

} // namespace

void copy_folder(const std::filesystem::path& from, const std::filesystem::path& to) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(from)) {
        const std::filesystem::path copy = to / entry.path().lexically_relative(from);
        if (entry.is_symlink())
            std::filesystem::copy_symlink(entry, copy);
        else if (entry.is_directory())
            std::filesystem::create_directory(copy);
        else if (entry.is_regular_file())
            copy_sparse_file(entry, copy);
    }
}

Workspace::Workspace(const std::filesystem::path& folder, std::filesystem::path working_directory,
                     std::filesystem::path temporary_seed)
    : working_directory_(std::move(working_directory)), temporary_folder_(folder / "tmp"),
      temporary_seed_(std::move(temporary_seed)) {
    std::filesystem::create_directory(temporary_folder_);
}

void Workspace::enclose(Launch& launch) const {
    launch.directory = working_directory_;
    launch.environment["TMPDIR"] = temporary_folder_;
}

void Workspace::reset() {
    for (const auto& entry : std::filesystem::directory_iterator(temporary_folder_))
        std::filesystem::remove_all(entry);
    if (!temporary_seed_.empty())
        copy_folder(temporary_seed_, temporary_folder_);
}

} // namespace mpirepro
