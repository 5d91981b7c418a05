// Blocks of one size that are reused, not freed.
#pragma once

#include "core/lifo.hpp"

#include <cstddef>

namespace minimpi {

// The global lock guards it. Free blocks lie in batches: one at hand, and the others on a lock-free
// stack, which so costs one atomic operation for each batch.
class FreeList {
public:
    // Grows once. Returns an MPI error class: the alignment must be a power of two.
    [[nodiscard]] int init(std::size_t block_bytes, std::size_t alignment,
                           std::size_t blocks_per_growth);
    // Frees every block, taken or not. Harmless without init.
    void close();

    void* take(); // uninitialised, never null
    void give_back(void* block);

private:
    struct BlockLink {
        Lifo::Item item; // in use while the block is the first of a stacked batch
        BlockLink* next_in_batch;
        std::size_t blocks_from_here;
    };

    bool grow();
    void fetch_batch();
    void stack_batch();

    BlockLink* at_hand_ = nullptr;
    Lifo batches_;
    Lifo slabs_;
    std::size_t link_offset_ = 0;
    std::size_t stride_ = 0;
    std::size_t alignment_ = 0;
    std::size_t blocks_per_growth_ = 0;
};

} // namespace minimpi
