// Moves any range of a buffer's packed bytes, finding its start by division and binary search.
#include "datatype/derived.hpp"
#include "datatype/predefined.hpp"

#include <algorithm>

namespace minimpi::datatype {
namespace {

enum class Direction : bool { pack, unpack };

// Up to this length, a run moves faster in chunks, of which the last may overlap, than by a call.
constexpr std::int64_t chunked_run_bytes_max = 256;
constexpr std::int64_t chunk_bytes = 32;

// Each method moves `bytes` packed bytes, after skipping `skip` of them.
template <Direction direction>
class Packer {
public:
    explicit Packer(const std::byte* packed) : packed_(const_cast<std::byte*>(packed)) {}

    void elements(const Datatype& type, const void* buffer, std::int64_t skip, std::int64_t bytes) {
        if (type.is_contiguous())
            run(type.first_byte(buffer) + skip, bytes);
        else if (type.has(Datatype::one_run))
            runs(type.first_byte(buffer), type.size, type.extent, skip, bytes);
        else
            periods<&Packer::element>(type, buffer, type.size, type.extent, skip, bytes);
    }

private:
    // Cuts the range at each multiple of `length`.
    template <auto move_one>
    void periods(const Datatype& type, const void* buffer, std::int64_t length, std::int64_t stride,
                 std::int64_t skip, std::int64_t bytes) {
        if (skip >= length) {
            buffer = Datatype::displaced(buffer, skip / length * stride);
            skip %= length;
        }
        for (; bytes > 0; skip = 0, buffer = Datatype::displaced(buffer, stride)) {
            const std::int64_t piece = std::min(bytes, length - skip);
            (this->*move_one)(type, buffer, skip, piece);
            bytes -= piece;
        }
    }

    void element(const Datatype& type, const void* buffer, std::int64_t skip, std::int64_t bytes) {
        if (type.has(Datatype::predefined))
            return pair_with_gap(type, buffer, skip, bytes);
        const Derived& derived = as_derived(type);
        const Block& block = derived.blocks.front();
        const std::int64_t length = derived.blocks.back().packed_end;
        if (derived.blocks.size() == 1 && block.type->is_contiguous())
            runs(block.type->first_byte(Datatype::displaced(buffer, block.displacement)), length,
                 derived.stride, skip, bytes);
        else
            periods<&Packer::blocks>(type, buffer, length, derived.stride, skip, bytes);
    }

    void blocks(const Datatype& type, const void* buffer, std::int64_t skip, std::int64_t bytes) {
        const std::vector<Block>& list = as_derived(type).blocks;
        auto block = list.begin();
        if (skip != 0)
            block = std::partition_point(block, list.end(),
                                         [&](const Block& b) { return b.packed_end <= skip; });
        std::int64_t start = block == list.begin() ? 0 : block[-1].packed_end;
        for (const std::int64_t end = skip + bytes; skip < end; ++block) {
            const std::int64_t piece = std::min(end, block->packed_end) - skip;
            const void* first = Datatype::displaced(buffer, block->displacement);
            if (block->type->is_contiguous())
                run(block->type->first_byte(first) + (skip - start), piece);
            else
                elements(*block->type, first, skip - start, piece);
            start = skip = block->packed_end;
        }
    }

    void pair_with_gap(const Datatype& type, const void* buffer, std::int64_t skip,
                       std::int64_t bytes) {
        const Content& content = content_of(type);
        const int gap = content.index_offset - content.value_bytes;
        for (std::int64_t i = skip; i < skip + bytes; ++i)
            run(Datatype::displaced(buffer, i < content.value_bytes ? i : i + gap), 1);
    }

    // Runs of `length` bytes, `stride` apart.
    void runs(std::byte* first, std::int64_t length, std::int64_t stride, std::int64_t skip,
              std::int64_t bytes) {
        if (skip != 0) {
            first += skip / length * stride;
            skip %= length;
            const std::int64_t piece = std::min(bytes, length - skip);
            run(first + skip, piece);
            first += stride;
            bytes -= piece;
        }
        switch (length) {
        case 1: return whole_runs(first, 1, stride, bytes);
        case 2: return whole_runs(first, 2, stride, bytes);
        case 4: return whole_runs(first, 4, stride, bytes);
        case 8: return whole_runs(first, 8, stride, bytes);
        case 16: return whole_runs(first, 16, stride, bytes);
        case 12: return whole_runs(first, 12, stride, bytes);
        case 24: return whole_runs(first, 24, stride, bytes);
        case 32: return whole_runs(first, 32, stride, bytes);
        default:
            return length > chunk_bytes && length <= chunked_run_bytes_max
                       ? whole_runs<true>(first, length, stride, bytes)
                       : whole_runs(first, length, stride, bytes);
        }
    }

    // Inlined, so that a constant length turns each copy into one load and one store.
    template <bool in_chunks = false>
    [[gnu::always_inline]] void whole_runs(std::byte* first, std::int64_t length,
                                           std::int64_t stride, std::int64_t bytes) {
        std::byte* packed = packed_;
        for (; !in_chunks && bytes >= 2 * length; bytes -= 2 * length) {
            move(first, packed, length);
            move(first + stride, packed + length, length);
            first += 2 * stride;
            packed += 2 * length;
        }
        for (; bytes >= length; bytes -= length, first += stride, packed += length) {
            for (std::int64_t at = 0; in_chunks && at < length - chunk_bytes; at += chunk_bytes)
                move(first + at, packed + at, chunk_bytes);
            const std::int64_t last = in_chunks ? length - chunk_bytes : 0;
            move(first + last, packed + last, in_chunks ? chunk_bytes : length);
        }
        packed_ = packed;
        if (bytes > 0)
            run(first, bytes);
    }

    void run(std::byte* memory, std::int64_t bytes) {
        if (bytes == 8)
            move(memory, packed_, 8);
        else if (bytes == 4)
            move(memory, packed_, 4);
        else if (bytes > 0)
            move(memory, packed_, bytes);
        packed_ += bytes;
    }

    [[gnu::always_inline]] static void move(std::byte* memory, std::byte* packed,
                                            std::int64_t bytes) {
        if constexpr (direction == Direction::pack)
            std::memcpy(packed, memory, bytes);
        else
            std::memcpy(memory, packed, bytes);
    }

    std::byte* packed_;
};

} // namespace

[[gnu::noinline]] void pack_scattered(const Datatype& type, const void* buffer,
                                      std::uint64_t offset, std::span<std::byte> out) {
    Packer<Direction::pack>(out.data())
        .elements(type, buffer, static_cast<std::int64_t>(offset), std::ssize(out));
}

[[gnu::noinline]] void unpack_scattered(const Datatype& type, void* buffer, std::uint64_t offset,
                                        std::span<const std::byte> in) {
    Packer<Direction::unpack>(in.data()).elements(type, buffer, static_cast<std::int64_t>(offset),
                                                  std::ssize(in));
}

[[gnu::noinline]] void copy_scattered(const Datatype& from_type, const void* from,
                                      const Datatype& to_type, void* to, std::uint64_t bytes) {
    if (from_type.is_contiguous())
        return unpack(to_type, to, 0, {from_type.first_byte(from), bytes});
    if (to_type.is_contiguous())
        return pack(from_type, from, 0, {to_type.first_byte(to), bytes});
    std::array<std::byte, 4096> staging;
    for (std::uint64_t offset = 0; offset < bytes; offset += staging.size()) {
        const auto piece = std::span(staging).first(std::min(staging.size(), bytes - offset));
        pack(from_type, from, offset, piece);
        unpack(to_type, to, offset, piece);
    }
}

} // namespace minimpi::datatype
