// Allocates a shared window's memory, and finds each rank's part of it.
#include "rma/sharing.hpp"

#include "coll/internal.hpp"

#include <algorithm>

namespace minimpi::rma {
namespace {

std::int64_t bytes_below(const Window& window, int rank) {
    std::int64_t bytes = 0;
    for (const Region& region : std::span(window.regions).first(rank))
        require(!__builtin_add_overflow(bytes, region.bytes, &bytes), MPI_ERR_NO_MEM,
                "the sizes of the window do not add up in 64 bits");
    return bytes;
}

Region own_region(const Window& window) {
    Region region = window.regions[window.comm->rank];
    region.base = window.base;
    return region;
}

} // namespace

void share_memory(Window& window, control::Token creation) {
    const std::int64_t bytes = bytes_below(window, window.size());
    std::int64_t offset = window.comm->rank == 0 ? window.shared.reserve(bytes) : 0;
    coll::broadcast_bytes(*window.comm, &offset, sizeof offset, 0, creation);
    // All ranks fail together, or none does.
    const int mapped = offset >= 0 && window.shared.map(offset, bytes) ? 1 : 0;
    if (std::ranges::count(coll::allgather_values(*window.comm, mapped, creation), 0) > 0)
        fail(MPI_ERR_NO_MEM, "cannot map %ld bytes of shared memory", bytes);
    window.base = shared_region(window, window.comm->rank).base;
    if (control::attached())
        window.regions = coll::allgather_values(*window.comm, own_region(window), creation);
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
        return {window.shared.data() + bytes_below(window, rank), region.bytes, region.unit};
    if (!is_shared && rank == window.comm->rank)
        return {window.base, region.bytes, region.unit};
    return {.unit = region.unit};
}

} // namespace minimpi::rma
