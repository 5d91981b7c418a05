// A lock-free stack of items whose memory outlives it.
#pragma once

#include <atomic>
#include <cstdint>

namespace minimpi {

// Any thread may push or pop. A push's release pairs with the acquire of the pop that takes the
// item. An empty head points at the ghost, so pop never reads through null. Every pop advances the
// head's counter, so a head that was popped and pushed back is not mistaken for an unchanged one.
class Lifo {
public:
    struct Item {
        std::atomic<Item*> next{nullptr};
    };

    constexpr Lifo() : head_(Head{&ghost_, 0}) {}

    void push(Item* item);
    Item* pop(); // null when empty

private:
    struct alignas(2 * sizeof(void*)) Head {
        Item* item;
        std::uintptr_t pops;
    };

    Item ghost_;
    std::atomic<Head> head_;
};

} // namespace minimpi
