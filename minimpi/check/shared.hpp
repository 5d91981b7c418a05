// The memory in which the checks keep their books, and containers that live in it.
//
// The scheduler lends it: it lies at one address in all ranks, and only the thread with the baton
// touches it. The program's own heap thus stays as it would be without the checks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <new>
#include <unordered_map>
#include <vector>

namespace minimpi::check {

void* take_shared(std::size_t bytes);
void give_back_shared(void* memory, std::size_t bytes);

template <class T>
struct SharedAllocator {
    using value_type = T;

    SharedAllocator() = default;
    template <class Other>
    SharedAllocator(const SharedAllocator<Other>&) {}

    // NOLINTBEGIN(bugprone-sizeof-expression): a hash table allocates pointers.
    T* allocate(std::size_t count) { return static_cast<T*>(take_shared(count * sizeof(T))); }
    void deallocate(T* items, std::size_t count) { give_back_shared(items, count * sizeof(T)); }
    // NOLINTEND(bugprone-sizeof-expression)
    bool operator==(const SharedAllocator&) const = default;
};

template <class T>
using Vector = std::vector<T, SharedAllocator<T>>;
template <class Key, class Value>
using Map = std::map<Key, Value, std::less<>, SharedAllocator<std::pair<const Key, Value>>>;
template <class Key, class Value>
using HashMap = std::unordered_map<Key, Value, std::hash<Key>, std::equal_to<Key>,
                                   SharedAllocator<std::pair<const Key, Value>>>;

enum class Book : std::uint8_t { clock, messages, collectives, targets, count };
void*& root_of(Book book);

// Books are opened at first use, and never closed.
template <class T>
T& opened(void*& root) {
    if (root == nullptr)
        root = new (take_shared(sizeof(T))) T();
    return *static_cast<T*>(root);
}

template <class T>
T& book_of_job() {
    return opened<T>(root_of(T::book));
}

template <class T>
T& book_of_rank() {
    static constinit void* root = nullptr;
    return opened<T>(root);
}

} // namespace minimpi::check
