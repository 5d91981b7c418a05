// A bounded allocator in shared memory. Items are named by index, and 0 names none.
#pragma once

#include <array>
#include <cstdint>

namespace mpirepro::agent {

// An Item has a field `next`, which the pool uses while the item is free.
template <typename Item, std::uint32_t Capacity>
class Pool {
public:
    void clear() { used_ = free_ = 0; }

    // 0 when the pool is full.
    std::uint32_t take() {
        if (free_ == 0)
            return used_ + 1 < Capacity ? ++used_ : 0;
        const std::uint32_t index = free_;
        free_ = items_[index].next;
        return index;
    }

    void give_back(std::uint32_t index) {
        items_[index].next = free_;
        free_ = index;
    }

    Item& operator[](std::uint32_t index) { return items_[index]; }
    std::uint32_t highest_index() const { return used_; }

private:
    std::uint32_t used_;
    std::uint32_t free_;
    std::array<Item, Capacity> items_;
};

} // namespace mpirepro::agent
