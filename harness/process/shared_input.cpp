// The standard input that every run of a job gets.
#include "process/shared_input.hpp"

#include "process/descriptor.hpp"

#include <array>
#include <fmt/core.h>

namespace mpirepro {

const std::string* SharedInput::content() {
    const std::lock_guard lock(mutex_);
    return content_ ? &*content_ : nullptr;
}

void SharedInput::fetch() {
    const std::lock_guard lock(mutex_);
    if (content_)
        return;
    if (isatty(STDIN_FILENO) != 0)
        fmt::print(stderr, "The program reads standard input. Type all of it, then Ctrl-D.\n");
    std::string content;
    std::array<char, 1U << 16U> piece{};
    while (const ssize_t count =
               checked(read(STDIN_FILENO, piece.data(), piece.size()), "read standard input")) {
        content.append(piece.data(), static_cast<std::size_t>(count));
        if (content.size() > bytes_max)
            throw std::runtime_error(
                fmt::format("standard input is longer than {} MiB. Give the program a file instead",
                            bytes_max >> 20U));
    }
    content_ = std::move(content);
}

} // namespace mpirepro
