// Finds a rank's parent and children.
#include "coll/tree.hpp"

namespace minimpi::coll {

Tree::Tree(const Schedule& schedule, int root, std::uint64_t bytes) {
    constexpr std::uint64_t short_bytes_max = 1 << 10;
    const int radix = bytes <= short_bytes_max ? 32 : 2;
    const int size = schedule.size;
    const int position = (schedule.rank - root + size) % size;
    for (int distance = 1; distance < size; distance *= radix) {
        if (const int past_parent = position % (distance * radix); past_parent != 0) {
            parent = (schedule.rank - past_parent + size) % size;
            return;
        }
        if (position + distance < size)
            children.emplace_back();
        for (int child = 1; child < radix && position + child * distance < size; ++child)
            children.back().push_back((schedule.rank + child * distance) % size);
    }
}

} // namespace minimpi::coll
