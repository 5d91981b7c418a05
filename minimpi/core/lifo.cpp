// Push and pop of the lock-free stack.
#include "core/lifo.hpp"

namespace minimpi {

void Lifo::push(Item* item) {
    Head head = head_.load(std::memory_order_relaxed);
    do {
        item->next.store(head.item, std::memory_order_relaxed);
    } while (!head_.compare_exchange_weak(head, Head{item, head.pops}, std::memory_order_release,
                                          std::memory_order_relaxed));
}

Lifo::Item* Lifo::pop() {
    Head head = head_.load(std::memory_order_acquire);
    while (head.item != &ghost_) {
        Item* next = head.item->next.load(std::memory_order_relaxed);
        if (head_.compare_exchange_weak(head, Head{next, head.pops + 1}, std::memory_order_acquire))
            return head.item;
    }
    return nullptr;
}

} // namespace minimpi
