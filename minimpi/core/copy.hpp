// Copies of a message's bytes.
#pragma once

#include <cstddef>
#include <cstring>

namespace minimpi {

// Two moves that may overlap cover from `width` to twice as many bytes.
template <std::size_t width>
void copy_both_ends(std::byte* to, const std::byte* from, std::size_t bytes) {
    std::memcpy(to, from, width);
    std::memcpy(to + bytes - width, from + bytes - width, width);
}

// For pages of lines that another core holds. One line at a time, in rising order, suits the
// processor's prefetcher better than what memcpy does with them. That stops at the end of each
// page, so lines are also asked for a little ahead, but none beyond the last.
[[gnu::noinline]] inline void copy_lines(std::byte* to, const std::byte* from, std::size_t bytes) {
    constexpr std::size_t line = 64;
    constexpr std::size_t ahead = 8 * line;
    std::size_t done = 0;
    for (; done + ahead < bytes; done += line) {
        __builtin_prefetch(from + done + ahead);
        std::memcpy(to + done, from + done, line);
    }
    for (; done + line < bytes; done += line)
        std::memcpy(to + done, from + done, line);
    std::memcpy(to + bytes - line, from + bytes - line, line);
}

// Like memcpy, whose call would take longer than a short copy. With no bytes, null will do.
inline void copy_bytes(std::byte* to, const std::byte* from, std::size_t bytes) {
    if (bytes >= 8 && bytes < 16)
        copy_both_ends<8>(to, from, bytes);
    else if (bytes > 4096) [[unlikely]]
        copy_lines(to, from, bytes);
    else if (bytes > 64)
        std::memcpy(to, from, bytes);
    else if (bytes > 32)
        copy_both_ends<32>(to, from, bytes);
    else if (bytes >= 16)
        copy_both_ends<16>(to, from, bytes);
    else if (bytes >= 4)
        copy_both_ends<4>(to, from, bytes);
    else
        for (std::size_t i = 0; i < bytes; ++i)
            to[i] = from[i];
}

} // namespace minimpi
