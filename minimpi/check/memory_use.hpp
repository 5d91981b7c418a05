// The memory that pending operations use, and an index that finds conflicts among them.
#pragma once

#include "check/calls.hpp"
#include "check/shared.hpp"
#include "datatype/datatype.hpp"

#include <set>

namespace minimpi::check {

enum class Mode : std::uint8_t { reads, writes, reads_atomically, writes_atomically };

// The first `bytes` packed bytes of the elements from `base` on.
struct Data {
    TypeRef type;
    const void* base;
    std::uint64_t bytes;
};

struct Range {
    std::uintptr_t begin;
    std::uintptr_t end;
};

// Listing the pieces of a scattered buffer is dear. So one range around them all stands in for
// them, until something else touches that range.
struct MemoryUse {
    MemoryUse(const Call& by, Mode how, Data what);
    // Only in the rank that owns the datatype.
    void list_pieces();

    Call call;
    Mode mode;
    Data data;
    Vector<Range> ranges;
    bool is_exact;
};

// Holds pointers: a use stays where it is until it is removed.
class MemoryIndex {
public:
    bool empty() const { return entries_.empty(); }
    void add(MemoryUse& use);
    void remove(MemoryUse& use);
    // A use that shares a byte with this one, where one of them writes and not both are atomic.
    const MemoryUse* find_conflict(MemoryUse& use);
    const MemoryUse* find_conflict(Range range, Mode mode);

private:
    static constexpr int modes = 4;
    static constexpr int magnitudes = 64;

    // Ranges of one magnitude differ in length by less than half, so those that can overlap a given
    // one begin close before it.
    struct Entry {
        int shelf; // a mode and a magnitude
        std::uintptr_t begin;
        std::uintptr_t end;
        std::uintptr_t use;
        auto operator<=>(const Entry&) const = default;
    };

    static Entry entry_for(MemoryUse& use, Range range);
    MemoryUse* find_on_shelf(int shelf, Range range) const;
    MemoryUse* find_touching(Range range, Mode mode) const;

    std::set<Entry, std::less<>, SharedAllocator<Entry>> entries_;
    std::array<std::uint64_t, modes> magnitudes_in_use_{}; // a bit for each
};

} // namespace minimpi::check
