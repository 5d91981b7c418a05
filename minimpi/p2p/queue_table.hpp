// First-in, first-out queues found by context, sender and tag in constant time.
#pragma once

#include "core/list.hpp"

#include <cstddef>

namespace minimpi::p2p {

struct QueueKey {
    std::uint64_t context;
    int sender;
    int tag;

    bool operator==(const QueueKey&) const = default;
};

// A hash table that holds only the queues with items in them. It has no destructor, so that an exit
// handler may still call MPI.
template <class T, Link<T> T::* link>
class QueueTable {
public:
    bool empty() const { return queue_count_ == 0; }

    T* front(const QueueKey& key) {
        const Queue* queue = empty() ? nullptr : find(key);
        return queue ? queue->items.front() : nullptr;
    }

    void push_back(const QueueKey& key, T& item) {
        if (queue_count_ == slot_count_) [[unlikely]]
            grow();
        Queue*& queue = find(key);
        if (!queue) {
            queue = spare_ ? std::exchange(spare_, spare_->next) : new Queue;
            queue->key = key;
            queue->next = nullptr;
            ++queue_count_;
        }
        queue->items.push_back(item);
    }

    void remove(const QueueKey& key, T& item) {
        Queue*& queue = find(key);
        queue->items.remove(item);
        if (queue->items.empty()) {
            Queue* emptied = std::exchange(queue, queue->next);
            emptied->next = std::exchange(spare_, emptied);
            --queue_count_;
        }
    }

    // Frees the table's memory, and hands each item to `drop`.
    template <class Drop>
    void clear(Drop drop) {
        const auto free_chain = [&](Queue* queue) {
            while (queue) {
                queue->items.for_each(drop);
                delete std::exchange(queue, queue->next);
            }
        };
        for (std::size_t i = 0; i < slot_count_; ++i)
            free_chain(slots_[i]);
        free_chain(spare_);
        delete[] slots_;
        *this = {};
    }

private:
    struct Queue {
        QueueKey key;
        Queue* next;
        List<T, link> items;
    };

    // The pointer to the key's queue, or the null at the end of its chain.
    Queue*& find(const QueueKey& key) {
        constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        const std::uint64_t peer_and_tag = std::uint64_t{static_cast<std::uint32_t>(key.sender)}
                                               << 32 |
                                           static_cast<std::uint32_t>(key.tag);
        const std::uint64_t hash = (key.context * golden_ratio + peer_and_tag) * golden_ratio;
        Queue** queue = &slots_[hash >> (64 - slot_bits_)];
        while (*queue && (*queue)->key != key)
            queue = &(*queue)->next;
        return *queue;
    }

    void grow() {
        constexpr int slot_bits_min = 4;
        const int bits = slots_ ? slot_bits_ + 1 : slot_bits_min;
        Queue** old_slots = std::exchange(slots_, new Queue* [std::size_t{1} << bits] {});
        const std::size_t old_count = std::exchange(slot_count_, std::size_t{1} << bits);
        slot_bits_ = bits;
        for (std::size_t i = 0; i < old_count; ++i)
            for (Queue* queue = old_slots[i]; queue; queue = std::exchange(queue->next, nullptr))
                find(queue->key) = queue;
        delete[] old_slots;
    }

    Queue** slots_ = nullptr;
    Queue* spare_ = nullptr;
    std::size_t slot_count_ = 0;
    std::size_t queue_count_ = 0;
    int slot_bits_ = 0;
};

} // namespace minimpi::p2p
