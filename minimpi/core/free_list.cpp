// Free lists: slabs cut into blocks.
//
// A block's link lies behind its contents, so a stale handle still finds a dead object there. A
// slab's own link takes its first `alignment_` bytes.
#include "core/free_list.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <mpi.h>
#include <new>
#include <utility>

namespace minimpi {
namespace {

constexpr std::size_t blocks_per_batch_max = 256;

std::size_t round_up_to(std::size_t bytes, std::size_t alignment) {
    return (bytes + alignment - 1) / alignment * alignment;
}

} // namespace

int FreeList::init(std::size_t block_bytes, std::size_t alignment, std::size_t blocks_per_growth) {
    if (!std::has_single_bit(alignment) || blocks_per_growth == 0)
        return MPI_ERR_ARG;
    alignment_ = std::max(alignment, alignof(std::max_align_t));
    link_offset_ = round_up_to(block_bytes, alignof(BlockLink));
    stride_ = round_up_to(link_offset_ + sizeof(BlockLink), alignment_);
    blocks_per_growth_ = blocks_per_growth;
    return grow() ? MPI_SUCCESS : MPI_ERR_NO_MEM;
}

bool FreeList::grow() {
    auto* slab = static_cast<std::byte*>(
        std::aligned_alloc(alignment_, alignment_ + stride_ * blocks_per_growth_));
    if (!slab)
        return false;
    BlockLink* batch = nullptr;
    for (std::size_t i = blocks_per_growth_; i-- > 0;)
        batch = new (slab + alignment_ + i * stride_ + link_offset_)
            BlockLink{{}, batch, blocks_per_growth_ - i};
    batches_.push(&batch->item);
    slabs_.push(new (slab) Lifo::Item);
    return true;
}

void FreeList::close() {
    at_hand_ = nullptr;
    while (batches_.pop()) {
    }
    while (Lifo::Item* slab = slabs_.pop())
        std::free(slab);
}

[[gnu::noinline]] void FreeList::fetch_batch() {
    for (;;) {
        at_hand_ = reinterpret_cast<BlockLink*>(batches_.pop());
        if (at_hand_)
            return;
        if (!grow())
            throw std::bad_alloc();
    }
}

[[gnu::noinline]] void FreeList::stack_batch() {
    batches_.push(&std::exchange(at_hand_, nullptr)->item);
}

void* FreeList::take() {
    if (!at_hand_) [[unlikely]]
        fetch_batch();
    BlockLink* link = std::exchange(at_hand_, at_hand_->next_in_batch);
    return reinterpret_cast<std::byte*>(link) - link_offset_;
}

void FreeList::give_back(void* block) {
    if (at_hand_ && at_hand_->blocks_from_here >= blocks_per_batch_max) [[unlikely]]
        stack_batch();
    auto* link = reinterpret_cast<BlockLink*>(static_cast<std::byte*>(block) + link_offset_);
    link->blocks_from_here = at_hand_ ? at_hand_->blocks_from_here + 1 : 1;
    link->next_in_batch = std::exchange(at_hand_, link);
}

} // namespace minimpi
