// Some elements of one datatype at one address: what collectives move and combine.
#pragma once

#include "datatype/datatype.hpp"

#include <vector>

namespace minimpi::coll {

struct Block {
    void* base = nullptr;
    std::int64_t count = 0;
    TypeRef type = byte_type();

    std::uint64_t bytes() const { return type->bytes(count); }
    // `length` elements from element `first` on. The result may lie outside this block.
    Block slice(std::int64_t first, std::int64_t length) const {
        return {type->element(base, first), length, type};
    }
};

// One for each rank of a communicator.
using Blocks = std::vector<Block>;

inline Block block_of_bytes(const void* base, std::uint64_t bytes) {
    return {const_cast<void*>(base), static_cast<std::int64_t>(bytes)};
}

// `first`, then more of its shape behind it.
Blocks consecutive_blocks(const Block& first, int ranks);
std::uint64_t total_bytes(const Blocks& blocks);

} // namespace minimpi::coll
