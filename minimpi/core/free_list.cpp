// Free lists: slabs cut into blocks, with the free ones on a lock-free stack.
//
// A block's link lies behind its contents, so a pop that loses a race reads nothing that the
// block's new owner writes. A slab's own link takes its first `alignment_` bytes.
#include "core/free_list.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <mpi.h>
#include <new>

namespace minimpi {
namespace {

std::size_t round_up_to(std::size_t bytes, std::size_t alignment) {
    return (bytes + alignment - 1) / alignment * alignment;
}

} // namespace

int FreeList::init(std::size_t block_bytes, std::size_t alignment, std::size_t blocks_per_growth) {
    if (!std::has_single_bit(alignment) || blocks_per_growth == 0)
        return MPI_ERR_ARG;
    alignment_ = std::max(alignment, alignof(std::max_align_t));
    link_offset_ = round_up_to(block_bytes, alignof(Lifo::Item));
    stride_ = round_up_to(link_offset_ + sizeof(Lifo::Item), alignment_);
    blocks_per_growth_ = blocks_per_growth;
    return grow() ? MPI_SUCCESS : MPI_ERR_NO_MEM;
}

bool FreeList::grow() {
    auto* slab = static_cast<std::byte*>(
        std::aligned_alloc(alignment_, alignment_ + stride_ * blocks_per_growth_));
    if (!slab)
        return false;
    for (std::size_t i = 0; i < blocks_per_growth_; ++i)
        free_blocks_.push(new (slab + alignment_ + i * stride_ + link_offset_) Lifo::Item);
    slabs_.push(new (slab) Lifo::Item);
    return true;
}

void FreeList::close() {
    while (free_blocks_.pop()) {
    }
    while (Lifo::Item* slab = slabs_.pop())
        std::free(slab);
}

void* FreeList::take() {
    for (;;) {
        if (Lifo::Item* link = free_blocks_.pop())
            return reinterpret_cast<std::byte*>(link) - link_offset_;
        if (!grow())
            throw std::bad_alloc();
    }
}

void FreeList::give_back(void* block) {
    free_blocks_.push(reinterpret_cast<Lifo::Item*>(static_cast<std::byte*>(block) + link_offset_));
}

} // namespace minimpi
