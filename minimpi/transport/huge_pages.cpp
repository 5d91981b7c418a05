// Counts the bytes that are copied in each region, and asks the kernel to collapse the busy ones.
#include "transport/huge_pages.hpp"

#include "control/seams.hpp"
#include "core/progress.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fcntl.h>
#include <string_view>
#include <sys/mman.h>
#include <unistd.h>

namespace minimpi::transport {
namespace {

constexpr int madv_collapse = 25; // since Linux 6.1, and not in older headers
constexpr std::uintptr_t region_bytes = 2 << 20;
// A region is tried again after as many more, since the program may have mapped it anew.
constexpr std::uint64_t busy_bytes = 64 * region_bytes;
// A copy as short as this gains next to nothing.
constexpr std::uint64_t gainless_bytes = std::uint64_t{32} * 1024;

struct Region {
    std::uintptr_t start;
    std::uint64_t bytes_copied;
};
std::array<Region, 128> regions; // by address; a collision costs only speed

// The kernel would collapse pages even where the administrator has turned huge ones off.
bool are_huge_pages_wanted() {
    std::array<char, 64> text{};
    const int file = open("/sys/kernel/mm/transparent_hugepage/enabled", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool has_text = read(file, text.data(), text.size() - 1) > 0;
    close(file);
    return has_text && std::string_view(text.data()).find("[never]") == std::string_view::npos;
}

// Fails harmlessly unless the whole region is mapped.
[[gnu::noinline]] void collapse(Region& region) {
    const int programs_errno = errno;
    static const bool is_wanted = are_huge_pages_wanted();
    if (is_wanted)
        madvise(reinterpret_cast<void*>(region.start), region_bytes, madv_collapse);
    region.bytes_copied = 0;
    errno = programs_errno;
}

} // namespace

void note_direct_use(const void* buffer, std::uint64_t bytes) {
    // A region may be mostly unused, and many ranks could not afford that memory. A reset in
    // place tells written pages apart, and needs them small.
    if (bytes <= gainless_bytes || !has_own_core() || control::attached())
        return;
    const auto first = reinterpret_cast<std::uintptr_t>(buffer);
    const std::uintptr_t end = first + bytes;
    for (std::uintptr_t start = first - first % region_bytes; start < end; start += region_bytes) {
        Region& region = regions[start / region_bytes % regions.size()];
        if (region.start != start)
            region = {start, 0};
        region.bytes_copied += std::min(end, start + region_bytes) - std::max(first, start);
        if (region.bytes_copied >= busy_bytes) [[unlikely]]
            collapse(region);
    }
}

} // namespace minimpi::transport
