// Reads and writes whole files.
#include "schedule/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <fmt/core.h>
#include <memory>
#include <system_error>
#include <unistd.h>

namespace mpirepro {
namespace {

struct StreamCloser {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

[[noreturn]] void throw_file_error(std::string_view action, const std::filesystem::path& file,
                                   int error) {
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot {} {}", action, file.string()));
}

// Some network file systems cannot refuse a rename, and some local ones have no hard links.
int publish(const std::filesystem::path& draft, const std::filesystem::path& file) {
    if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, file.c_str(), RENAME_NOREPLACE) == 0)
        return 0;
    return errno == EINVAL && link(draft.c_str(), file.c_str()) == 0 ? 0 : errno;
}

} // namespace

std::string read_file(const std::filesystem::path& file, std::size_t bytes_max) {
    const Stream stream(std::fopen(file.c_str(), "rbe"));
    if (!stream)
        throw_file_error("read", file, errno);
    std::string content;
    std::array<char, 1U << 16U> piece{};
    while (std::feof(stream.get()) == 0) {
        content.append(piece.data(), std::fread(piece.data(), 1, piece.size(), stream.get()));
        if (std::ferror(stream.get()) != 0)
            throw_file_error("read", file, errno);
        if (content.size() > bytes_max)
            throw std::runtime_error(fmt::format("{} is larger than the limit of {} MiB",
                                                 file.string(), bytes_max >> 20U));
    }
    return content;
}

bool create_file(const std::filesystem::path& file, std::string_view content) {
    const std::filesystem::path draft = file.parent_path() / fmt::format(".draft-{}", gettid());
    const Stream stream(std::fopen(draft.c_str(), "wbe"));
    if (!stream)
        throw_file_error("write", file, errno);
    const bool written =
        std::fwrite(content.data(), 1, content.size(), stream.get()) == content.size() &&
        std::fflush(stream.get()) == 0;
    const int error = written ? publish(draft, file) : errno;
    unlink(draft.c_str());
    if (error != 0 && error != EEXIST)
        throw_file_error("write", file, error);
    return error == 0;
}

} // namespace mpirepro
