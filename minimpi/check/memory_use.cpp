// Finds the bytes that a buffer consists of, and the pending operations that share one.
#include "check/memory_use.hpp"

#include "datatype/derived.hpp"
#include "datatype/predefined.hpp"

#include <algorithm>
#include <bit>

namespace minimpi::check {
namespace {

// Overlaps in later pieces of one buffer go unseen.
constexpr std::int64_t pieces_max = std::int64_t{1} << 16U;

struct PieceLister {
    Vector<Range>& ranges;
    std::uint64_t bytes_left;
    std::int64_t pieces_left = pieces_max;

    bool is_done() const { return bytes_left == 0 || pieces_left <= 0; }

    void add(std::uintptr_t begin, std::uint64_t bytes) {
        bytes = std::min(bytes, bytes_left);
        bytes_left -= bytes;
        --pieces_left;
        if (!ranges.empty() && ranges.back().end == begin)
            ranges.back().end += bytes;
        else if (bytes > 0)
            ranges.push_back({begin, begin + bytes});
    }

    void list_element(const Datatype& type, std::uintptr_t base) {
        if (type.has(Datatype::one_run))
            return add(base + type.true_lower_bound, type.size);
        if (type.has(Datatype::predefined)) {
            const datatype::Content& pair = datatype::content_of(type);
            add(base, pair.value_bytes);
            return add(base + pair.index_offset, type.size - pair.value_bytes);
        }
        const datatype::Derived& derived = datatype::as_derived(type);
        for (std::int64_t turn = 0; turn < derived.repeats && !is_done(); ++turn)
            for (const datatype::Block& block : derived.blocks)
                list(*block.type, base + turn * derived.stride + block.displacement, block.count);
    }

    void list(const Datatype& type, std::uintptr_t base, std::int64_t count) {
        if (type.size == 0 || is_done())
            return;
        if (type.is_contiguous())
            return add(base + type.true_lower_bound, count * type.size);
        for (std::int64_t index = 0; index < count && !is_done(); ++index)
            list_element(type, base + index * type.extent);
    }
};

std::int64_t elements_of(const Data& data) {
    return static_cast<std::int64_t>((data.bytes + data.type->size - 1) / data.type->size);
}

bool modes_conflict(Mode one, Mode other) {
    const auto writes = [](Mode mode) {
        return mode == Mode::writes || mode == Mode::writes_atomically;
    };
    const auto is_atomic = [](Mode mode) { return mode >= Mode::reads_atomically; };
    return (writes(one) || writes(other)) && !(is_atomic(one) && is_atomic(other));
}

} // namespace

MemoryUse::MemoryUse(const Call& by, Mode how, Data what)
    : call(by), mode(how), data(std::move(what)), is_exact(data.type->is_contiguous()) {
    const Footprint touched = footprint(*data.type, elements_of(data));
    const std::uintptr_t begin = reinterpret_cast<std::uintptr_t>(data.base) + touched.start;
    ranges.push_back({begin, begin + (is_exact ? data.bytes : touched.bytes)});
}

void MemoryUse::list_pieces() {
    if (std::exchange(is_exact, true))
        return;
    ranges.clear();
    PieceLister{ranges, data.bytes}.list(*data.type, reinterpret_cast<std::uintptr_t>(data.base),
                                         elements_of(data));
}

MemoryIndex::Entry MemoryIndex::entry_for(MemoryUse& use, Range range) {
    const int magnitude = static_cast<int>(std::bit_width(range.end - range.begin)) - 1;
    return {static_cast<int>(use.mode) * magnitudes + magnitude, range.begin, range.end,
            reinterpret_cast<std::uintptr_t>(&use)};
}

void MemoryIndex::add(MemoryUse& use) {
    for (const Range range : use.ranges) {
        const int shelf = entries_.insert(entry_for(use, range)).first->shelf;
        magnitudes_in_use_[shelf / magnitudes] |= std::uint64_t{1} << shelf % magnitudes;
    }
}

void MemoryIndex::remove(MemoryUse& use) {
    for (const Range range : use.ranges)
        entries_.erase(entry_for(use, range));
    if (entries_.empty())
        magnitudes_in_use_ = {};
}

MemoryUse* MemoryIndex::find_on_shelf(int shelf, Range range) const {
    const std::uintptr_t longest = (std::uintptr_t{2} << shelf % magnitudes) - 1;
    auto entry = entries_.lower_bound(
        Entry{shelf, range.begin - std::min(range.begin, longest - 1), range.begin + 1, 0});
    while (entry != entries_.end() && entry->shelf == shelf && entry->begin < range.end) {
        if (entry->end > range.begin)
            return reinterpret_cast<MemoryUse*>(entry->use);
        // In one step past any number of sends from the same buffer.
        entry = entries_.lower_bound(Entry{shelf, entry->begin, range.begin + 1, 0});
    }
    return nullptr;
}

MemoryUse* MemoryIndex::find_touching(Range range, Mode mode) const {
    for (int other = 0; other < modes; ++other) {
        if (!modes_conflict(mode, static_cast<Mode>(other)))
            continue;
        for (std::uint64_t left = magnitudes_in_use_[other]; left != 0; left &= left - 1)
            if (MemoryUse* use = find_on_shelf(other * magnitudes + std::countr_zero(left), range))
                return use;
    }
    return nullptr;
}

const MemoryUse* MemoryIndex::find_conflict(Range range, Mode mode) {
    for (;;) {
        MemoryUse* use = find_touching(range, mode);
        if (use == nullptr || use->is_exact)
            return use;
        remove(*use);
        use->list_pieces();
        add(*use);
    }
}

const MemoryUse* MemoryIndex::find_conflict(MemoryUse& use) {
    if (!use.is_exact && find_touching(use.ranges.front(), use.mode) == nullptr)
        return nullptr;
    use.list_pieces();
    for (const Range range : use.ranges)
        if (const MemoryUse* other = find_conflict(range, use.mode))
            return other;
    return nullptr;
}

} // namespace minimpi::check
