// Allocates the checks' shared memory, with a free list for each size.
#include "check/shared.hpp"

#include "control/seams.hpp"
#include "core/error.hpp"

#include <bit>

namespace minimpi::check {
namespace {

// Small blocks come in multiples of the grain, larger ones in powers of two.
constexpr std::size_t grain_bytes = 16;
constexpr std::size_t small_sizes = 32;
constexpr std::size_t large_sizes = 64;

struct SharedHeader {
    std::size_t used_bytes;
    std::array<void*, static_cast<std::size_t>(Book::count)> roots;
    std::array<void*, small_sizes + large_sizes> free_blocks; // each holds the address of the next
};
static_assert(sizeof(SharedHeader) <= control::shared_zeroed_bytes);

SharedHeader& shared_header() {
    return *static_cast<SharedHeader*>(control::hooks->shared_memory());
}

struct BlockSize {
    std::size_t list;
    std::size_t bytes;
};

BlockSize block_size_for(std::size_t bytes) {
    const std::size_t grains = bytes == 0 ? 1 : (bytes + grain_bytes - 1) / grain_bytes;
    if (grains < small_sizes)
        return {grains, grains * grain_bytes};
    return {small_sizes + std::bit_width(bytes - 1), std::bit_ceil(bytes)};
}

} // namespace

void* take_shared(std::size_t bytes) {
    SharedHeader& header = shared_header();
    const BlockSize size = block_size_for(bytes);
    if (void*& first = header.free_blocks[size.list])
        return std::exchange(first, *static_cast<void**>(first));
    const std::size_t offset = control::shared_zeroed_bytes + header.used_bytes;
    if (size.bytes > control::shared_bytes - offset)
        unsupported("checking so many pending operations");
    header.used_bytes += size.bytes;
    return reinterpret_cast<std::byte*>(&header) + offset;
}

void give_back_shared(void* memory, std::size_t bytes) {
    void*& first = shared_header().free_blocks[block_size_for(bytes).list];
    *static_cast<void**>(memory) = std::exchange(first, memory);
}

void*& root_of(Book book) {
    return shared_header().roots[static_cast<std::size_t>(book)];
}

} // namespace minimpi::check
