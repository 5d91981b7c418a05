// Reads and writes whole files.
#include "base/files.hpp"

#include "base/draft.hpp"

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

constexpr off_t tail_bytes = 16 << 10;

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

// Returns 0 or an errno. A network file system may report a full disk only on closing.
int write_stream(const std::filesystem::path& file, const char* mode, std::string_view content) {
    std::FILE* stream = std::fopen(file.c_str(), mode);
    if (stream == nullptr)
        return errno;
    const int error =
        std::fwrite(content.data(), 1, content.size(), stream) == content.size() ? 0 : errno;
    return std::fclose(stream) == 0 || error != 0 ? error : errno;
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
    const std::filesystem::path draft = draft_in(file.parent_path());
    int error = write_stream(draft, "wbe", content);
    if (error == 0)
        error = publish(draft, file);
    unlink(draft.c_str());
    if (error != 0 && error != EEXIST)
        throw_file_error("write", file, error);
    return error == 0;
}

void replace_file(const std::filesystem::path& file, std::string_view content) {
    std::error_code unresolved;
    const std::filesystem::file_status status = std::filesystem::status(file, unresolved);
    if (exists(status) && !is_regular_file(status)) {
        if (const int error = write_stream(file, "wbe", content); error != 0)
            throw_file_error("write", file, error);
        return;
    }
    const std::filesystem::path target = exists(status) ? canonical(file) : file;
    const std::filesystem::path draft = draft_in(target.parent_path());
    int error = write_stream(draft, "wbe", content);
    if (error == 0 && std::rename(draft.c_str(), target.c_str()) != 0)
        error = errno;
    if (error == 0)
        return;
    unlink(draft.c_str());
    unlink(target.c_str());
    throw_file_error("write", file, error);
}

std::string tail_of(const Descriptor& file) {
    const off_t start = std::max<off_t>(lseek(file.get(), 0, SEEK_END) - tail_bytes, 0);
    std::string text(tail_bytes, '\0');
    text.resize(static_cast<std::size_t>(
        checked(pread(file.get(), text.data(), text.size(), start), "read a command's output")));
    return start == 0 ? text : text.substr(text.find('\n') + 1);
}

void create_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        throw_file_error("create", folder, error.value());
}

} // namespace mpirepro
