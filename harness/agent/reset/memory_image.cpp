// A copy of a rank's private memory, and the means to put it back.
//
// After a fork, the first write to any page is a fault, and makes that page the process's own,
// which /proc/self/pagemap shows. So only such pages are restored, and while the count of faults
// stands still, they are the same ones as last time.
#include "agent/reset/memory_image.hpp"

#include "agent/memory_map.hpp"
#include "agent/run_block.hpp"

#include <csignal>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace mpirepro::agent {
namespace {

// Beyond these a fork is about as cheap.
constexpr std::size_t writable_bytes_max = std::size_t{256} << 20U;
constexpr std::size_t saved_bytes_max = std::size_t{8} << 20U;
constexpr std::size_t written_pages_max = 8'192;
constexpr std::size_t page_bytes_min = 4'096;
// Out of the way of the numbers that the program gets, and below the usual limit of 1,024.
constexpr int page_map_descriptor_min = 960;

// From the kernel's admin-guide/mm/pagemap.
struct PageState {
    std::uint64_t bits;

    bool is_present() const { return (bits >> 63U & 1U) != 0; }
    bool is_swapped() const { return (bits >> 62U & 1U) != 0; }
    bool is_of_file() const { return (bits >> 61U & 1U) != 0; }
    bool is_exclusive() const { return (bits >> 56U & 1U) != 0; }
    bool may_be_written() const {
        return !is_of_file() && (is_swapped() || (is_present() && is_exclusive()));
    }
};

struct WrittenPage {
    std::byte* address;
    const std::byte* original; // null for zeroes
};

// It lies in a shared mapping, and so is not restored itself.
struct MemoryImage {
    int page_map;
    long faults_seen;
    AddressRange signal_stack;
    List<AddressRange, 1'024> regions;
    std::size_t stack_region;
    std::array<PageState, 512> states;
    List<std::uintptr_t, saved_bytes_max / page_bytes_min> saved; // ascending
    List<WrittenPage, written_pages_max> written;
    alignas(page_bytes_min) std::array<std::byte, saved_bytes_max> contents;
};
MemoryImage* image = nullptr;
std::size_t bytes_of_page = 0;
bool huge_pages_were_on = false;

long count_faults() {
    rusage usage{};
    kernel_call(SYS_getrusage, RUSAGE_SELF, reinterpret_cast<long>(&usage));
    return usage.ru_minflt + usage.ru_majflt;
}

// False as soon as `visit` is, or the map cannot be read.
template <typename Visit>
bool visit_pages(const AddressRange& region, Visit visit) {
    for (std::uintptr_t page = region.begin; page < region.end;) {
        const std::span states =
            std::span(image->states)
                .first(std::min(image->states.size(), (region.end - page) / bytes_of_page));
        if (pread(image->page_map, states.data(), states.size_bytes(),
                  static_cast<off_t>(page / bytes_of_page * sizeof(PageState))) !=
            static_cast<ssize_t>(states.size_bytes()))
            return false;
        for (const PageState state : states) {
            if (!image->signal_stack.holds({page, page + bytes_of_page}) && !visit(page, state))
                return false;
            page += bytes_of_page;
        }
    }
    return true;
}

bool save_page(std::uintptr_t page) {
    const std::size_t offset = image->saved.size * bytes_of_page;
    if (offset == saved_bytes_max)
        return false;
    std::memcpy(&image->contents[offset], reinterpret_cast<const void*>(page), bytes_of_page);
    return image->saved.push(page);
}

// Neighbours become one region, to be read in one call. The stack stays apart, since it grows.
bool add_region(const AddressRange& region, bool is_stack) {
    auto& regions = image->regions;
    if (is_stack)
        image->stack_region = regions.size;
    else if (regions.size > 0 && regions.view().back().end == region.begin)
        return regions.view().back().end = region.end, true;
    return regions.push(region);
}

bool save_regions() {
    std::size_t writable_bytes = 0;
    bool has_stack = false;
    MemoryMap map;
    while (const std::optional<MemoryMap::Entry> entry = map.next()) {
        if (!entry->writable || entry->shared)
            continue;
        const AddressRange region{entry->begin, entry->end};
        const bool is_stack = entry->line.ends_with("[stack]");
        has_stack |= is_stack;
        writable_bytes += region.end - region.begin;
        const auto save = [&](std::uintptr_t page, PageState state) {
            const bool holds_zeroes =
                !entry->has_file && !state.is_present() && !state.is_swapped();
            return holds_zeroes || save_page(page);
        };
        if (writable_bytes > writable_bytes_max || !add_region(region, is_stack) ||
            !visit_pages(region, save))
            return false;
    }
    return has_stack;
}

// The stack grows by faults alone. The kernel keeps a gap below it.
void follow_stack_growth() {
    AddressRange& stack = image->regions.items[image->stack_region];
    unsigned char resident = 0;
    while (mincore(reinterpret_cast<void*>(stack.begin - bytes_of_page), 1, &resident) == 0)
        stack.begin -= bytes_of_page;
}

bool note_if_written(std::uintptr_t page, PageState state) {
    if (!state.may_be_written())
        return true;
    const std::span saved = image->saved.view();
    const auto found = std::ranges::lower_bound(saved, page);
    const auto index = static_cast<std::size_t>(found - saved.begin());
    return image->written.push(
        {reinterpret_cast<std::byte*>(page), found != saved.end() && *found == page
                                                 ? &image->contents[index * bytes_of_page]
                                                 : nullptr});
}

// A sandbox that imitates Linux may answer these questions with zeroes.
bool kernel_shows_writes() {
    const auto own_page = reinterpret_cast<std::uintptr_t>(&image) / bytes_of_page * bytes_of_page;
    return count_faults() > 0 &&
           visit_pages({own_page, own_page + bytes_of_page},
                       [](std::uintptr_t, PageState state) { return state.may_be_written(); });
}

} // namespace

AddressRange AddressRange::of(long start, long bytes) {
    const auto begin = static_cast<std::uintptr_t>(start);
    const auto pages = (static_cast<std::size_t>(bytes) + bytes_of_page - 1) / bytes_of_page;
    return {begin, begin + pages * bytes_of_page};
}

bool take_memory_image() {
    bytes_of_page = static_cast<std::size_t>(getpagesize());
    image = static_cast<MemoryImage*>(try_map_shared_zeroes(sizeof(MemoryImage)));
    if (image == nullptr)
        return false;
    // The kernel would gather pages into a huge one behind our back, and make all of it writable.
    huge_pages_were_on = prctl(PR_GET_THP_DISABLE, 0, 0, 0, 0) == 0;
    if (huge_pages_were_on)
        prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    stack_t signal_stack{};
    sigaltstack(nullptr, &signal_stack);
    image->signal_stack = AddressRange::of(reinterpret_cast<long>(signal_stack.ss_sp),
                                           static_cast<long>(signal_stack.ss_size));
    const int page_map = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
    image->page_map = fcntl(page_map, F_DUPFD_CLOEXEC, page_map_descriptor_min);
    close(page_map);
    return signal_stack.ss_sp != nullptr && kernel_shows_writes() && save_regions();
}

bool find_written_pages() {
    const long faults = count_faults();
    if (std::exchange(image->faults_seen, faults) == faults)
        return true;
    follow_stack_growth();
    image->written.size = 0;
    return std::ranges::all_of(image->regions.view(), [](const AddressRange& region) {
        return visit_pages(region, note_if_written);
    });
}

void restore_written_pages() {
    const std::size_t bytes = bytes_of_page;
    for (const WrittenPage& page : image->written.view()) {
        if (page.original != nullptr)
            std::memcpy(page.address, page.original, bytes);
        else
            std::memset(page.address, 0, bytes);
    }
}

void abandon_memory_image() {
    if (image == nullptr)
        return;
    close(image->page_map);
    if (huge_pages_were_on)
        prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0);
    munmap(std::exchange(image, nullptr), sizeof(MemoryImage));
}

} // namespace mpirepro::agent
