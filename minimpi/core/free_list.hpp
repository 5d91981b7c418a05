// Blocks of one size that are reused, not freed.
#pragma once

#include "core/lifo.hpp"

#include <cstddef>

namespace minimpi {

// take and give_back are safe in any thread; init and close are not.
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
    bool grow();

    Lifo free_blocks_;
    Lifo slabs_;
    std::size_t link_offset_ = 0;
    std::size_t stride_ = 0;
    std::size_t alignment_ = 0;
    std::size_t blocks_per_growth_ = 0;
};

} // namespace minimpi
