// Reads a file under /proc line by line, without the program's heap or stdio.
#pragma once

#include "agent/system.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <string_view>
#include <unistd.h>

namespace mpirepro::agent {

inline std::array<char, 32> link_of_descriptor(int descriptor) {
    std::array<char, 32> link{};
    std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", descriptor);
    return link;
}

class ProcFile {
public:
    explicit ProcFile(const char* path)
        : descriptor_(static_cast<int>(kernel_call(
              SYS_openat, AT_FDCWD, reinterpret_cast<long>(path), O_RDONLY | O_CLOEXEC))) {}
    ~ProcFile() {
        if (descriptor_ >= 0)
            kernel_call(SYS_close, descriptor_);
    }
    ProcFile(const ProcFile&) = delete;
    ProcFile& operator=(const ProcFile&) = delete;

    // The start of the next line. Empty at the end of the file.
    std::string_view next_line(char end = '\n') {
        std::size_t length = 0;
        for (int character = next_character(); character > 0 && character != end;
             character = next_character())
            if (length + 1 < line_.size())
                line_[length++] = static_cast<char>(character);
        line_[length] = 0;
        return {line_.data(), length};
    }

    const char* last_line() const { return line_.data(); }

    // The rest of the first line that starts with `key`, without leading blanks.
    const char* text_after(std::string_view key) {
        for (std::string_view line = next_line(); !line.empty(); line = next_line())
            if (line.starts_with(key))
                return &line_[key.size()] + std::strspn(&line_[key.size()], " \t");
        return "";
    }

    long number_after(std::string_view key) { return std::strtol(text_after(key), nullptr, 10); }

private:
    int next_character() {
        if (position_ >= filled_) {
            position_ = 0;
            filled_ = kernel_call(SYS_read, descriptor_, reinterpret_cast<long>(buffer_.data()),
                                  static_cast<long>(buffer_.size()));
        }
        return position_ < filled_ ? buffer_[static_cast<std::size_t>(position_++)] : 0;
    }

    int descriptor_;
    long position_ = 0;
    long filled_ = 0;
    std::array<unsigned char, 1024> buffer_{};
    std::array<char, 128> line_{};
};

} // namespace mpirepro::agent
