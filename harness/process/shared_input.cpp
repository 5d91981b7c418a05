// The standard input that every run of a job gets.
#include "process/shared_input.hpp"

#include "agent/run_block.hpp"
#include "base/descriptor.hpp"

#include <array>
#include <fmt/core.h>
#include <poll.h>

namespace mpirepro {
namespace {

constexpr int silent_wait_ms = 2000;

// Says once why nothing is happening.
ssize_t read_patiently(std::span<char> piece, bool& explained) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    while (poll(&input, 1, silent_wait_ms) == 0)
        if (!std::exchange(explained, true))
            fmt::print(stderr, "The program reads standard input, so mpirepro waits for the end of "
                               "it. If there is none to give, add </dev/null.\n");
    return checked(read(STDIN_FILENO, piece.data(), piece.size()), "read standard input");
}

} // namespace

const std::string* SharedInput::content() {
    const std::lock_guard lock(mutex_);
    return content_ ? &*content_ : nullptr;
}

void SharedInput::fetch() {
    const std::lock_guard lock(mutex_);
    if (content_)
        return;
    bool explained = isatty(STDIN_FILENO) != 0;
    if (explained)
        fmt::print(stderr, "The program reads standard input. Type all of it, then Ctrl-D.\n");
    std::string content;
    std::array<char, 1U << 16U> piece{};
    while (const ssize_t count = read_patiently(piece, explained)) {
        content.append(piece.data(), static_cast<std::size_t>(count));
        if (content.size() > agent::input_bytes_max)
            throw std::runtime_error(
                fmt::format("standard input is longer than {} MiB. Give the program a file instead",
                            agent::input_bytes_max >> 20U));
    }
    content_ = std::move(content);
}

} // namespace mpirepro
