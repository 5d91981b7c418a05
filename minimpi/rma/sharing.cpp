// Allocates a direct window's memory, and finds each rank's part of it.
#include "rma/sharing.hpp"

#include "coll/internal.hpp"
#include "rma/locks.hpp"

#include <algorithm>

namespace minimpi::rma {
namespace {

// Where a rank has put its region.
struct Placement {
    std::int64_t offset = -1; // in the block; negative if the rank could not map that
    const void* base = nullptr;
};

// The regions of a shared window lie end to end. Others keep out of each other's cache lines.
std::uint64_t alignment_of(const Window& window, const Region& region) {
    return window.flavor == MPI_WIN_FLAVOR_SHARED ? 1 : std::max(region.alignment, alignof(Locks));
}

// With room for each region to be aligned, wherever its rank maps the block.
std::int64_t room_below(const Window& window, int rank) {
    __int128_t bytes = 0;
    for (const Region& region : std::span(window.regions).first(rank))
        bytes += __int128_t{region.bytes} + alignment_of(window, region) - 1;
    require(bytes < INT64_MAX / 2, MPI_ERR_NO_MEM, "the sizes of the window add up to too much");
    return static_cast<std::int64_t>(bytes);
}

Placement place_own_region(const Window& window) {
    const int rank = window.comm->rank;
    std::byte* base = window.shared.data() + room_below(window, rank);
    base += -reinterpret_cast<std::uintptr_t>(base) % alignment_of(window, window.regions[rank]);
    return {base - window.shared.data(), base};
}

} // namespace

void share_memory(Window& window, control::Token creation) {
    constexpr std::int64_t locks_bytes = sizeof(Locks);
    const std::int64_t locks_at =
        (room_below(window, window.size()) / locks_bytes + 1) * locks_bytes;
    const std::int64_t bytes = locks_at + locks_bytes * window.size();
    std::int64_t offset = window.comm->rank == 0 ? window.shared.reserve(bytes) : 0;
    coll::broadcast_bytes(*window.comm, &offset, sizeof offset, 0, creation);
    // All ranks fail together, or none does.
    const bool mapped = offset >= 0 && window.shared.map(offset, bytes);
    const std::vector placements = coll::allgather_values(
        *window.comm, mapped ? place_own_region(window) : Placement(), creation);
    for (const int rank : window.ranks) {
        if (placements[rank].offset < 0)
            fail(MPI_ERR_NO_MEM, "cannot map %ld bytes of shared memory", bytes);
    }
    for (const int rank : window.ranks) {
        window.regions[rank].base = placements[rank].base;
        window.targets[rank].memory = window.shared.data() + placements[rank].offset;
        window.targets[rank].locks =
            reinterpret_cast<Locks*>(window.shared.data() + locks_at) + rank;
    }
    window.base = window.flavor == MPI_WIN_FLAVOR_SHARED
                      ? shared_region(window, window.comm->rank).base
                      : window.targets[window.comm->rank].memory;
}

SharedRegion shared_region(Window& window, int rank) {
    require(window.flavor != MPI_WIN_FLAVOR_DYNAMIC, MPI_ERR_RMA_FLAVOR,
            "a dynamic window has no memory of its own");
    const bool is_shared = window.flavor == MPI_WIN_FLAVOR_SHARED;
    if (rank == MPI_PROC_NULL) {
        const auto first = std::ranges::find_if(window.regions, &Region::bytes);
        rank = is_shared && first != window.regions.end()
                   ? static_cast<int>(first - window.regions.begin())
                   : window.comm->rank;
    }
    window.target(rank);
    const Region& region = window.regions[rank];
    // Only in one contiguous array does an empty region have a place.
    if (is_shared && (region.bytes > 0 || !window.hints.says("alloc_shared_noncontig", "true")))
        return {window.targets[rank].memory, region.bytes, region.unit};
    if (!is_shared && rank == window.comm->rank)
        return {window.base, region.bytes, region.unit};
    return {.unit = region.unit};
}

} // namespace minimpi::rma
