// Reads the line size of the first processor's level 2 cache from sysfs.
#include "core/cache_line.hpp"

#include "control/job.hpp"

#include <array>
#include <bit>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>

namespace minimpi {
namespace {

// A multiple of the line size of nearly every processor.
constexpr std::size_t default_line_bytes = 128;
constexpr std::size_t line_bytes_max = 4096;

// Zero if the kernel does not publish it.
std::size_t read_cache_attribute(int index, const char* name) {
    const char* root = std::getenv(job::sysfs_variable);
    std::array<char, PATH_MAX> path;
    std::snprintf(path.data(), path.size(), "%s/devices/system/cpu/cpu0/cache/index%d/%s",
                  root ? root : "/sys", index, name);
    const int file = open(path.data(), O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    std::array<char, 24> text{};
    const ssize_t length = read(file, text.data(), text.size() - 1);
    close(file);
    return length > 0 ? std::strtoul(text.data(), nullptr, 10) : 0;
}

std::size_t published_line_bytes() {
    // Level 2 usually follows two caches of level 1.
    for (const int index : {2, 1, 3, 0})
        if (read_cache_attribute(index, "level") == 2)
            return read_cache_attribute(index, "coherency_line_size");
    return 0;
}

std::size_t detect_line_bytes() {
    const std::size_t published = published_line_bytes();
    if (!std::has_single_bit(published) || published > line_bytes_max)
        return default_line_bytes;
    return published;
}

} // namespace

std::size_t cache_line_bytes() {
    static const std::size_t bytes = detect_line_bytes();
    return bytes;
}

} // namespace minimpi
