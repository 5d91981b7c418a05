// Lists of blocks.
#include "coll/block.hpp"

namespace minimpi::coll {

Blocks consecutive_blocks(const Block& first, int ranks) {
    Blocks blocks(ranks);
    for (int rank = 0; rank < ranks; ++rank)
        blocks[rank] = first.slice(rank * first.count, first.count);
    return blocks;
}

std::uint64_t total_bytes(const Blocks& blocks) {
    std::uint64_t total = 0;
    for (const Block& block : blocks)
        total += block.bytes();
    return total;
}

} // namespace minimpi::coll
