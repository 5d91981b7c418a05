// The memory that all ranks share. It starts as zeroes, and refers to itself by offsets.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace minimpi::transport {

inline constexpr std::size_t line_bytes = 64;
inline constexpr std::uint32_t fragments_per_rank = 32;
inline constexpr std::uint32_t fragment_payload_bytes = 32 * 1024;

// A place in the part of the segment that one rank owns.
struct alignas(8) Place {
    std::uint32_t offset;
    std::int32_t owner;

    bool operator==(const Place&) const = default;
};

// Producers: any rank, which pushes fragments. Consumer: the owner, which takes them all at once.
struct Inbox {
    std::atomic<Place> newest;
    // Only hints, which the owner writes.
    std::atomic<bool> is_attended; // it is in a long wait, and polls on a core of its own
    std::atomic<bool> is_distant;  // from the peer that it last timed: see streaming.hpp
};

// See doorbell.hpp.
struct Doorbell {
    std::atomic<std::uint32_t> rings;
    std::atomic<std::uint32_t> sleepers;
    std::atomic<std::uint32_t> meetings_joined;
};

// For direct copies. A rank writes its own once, before the first packet that makes a peer read it.
struct Identity {
    const Identity* original; // an address in that rank, where the same can be read
    std::int32_t process;
    std::int32_t rank;

    bool operator==(const Identity&) const = default;
};

// An item of an inbox. It belongs to the rank in whose part it lies.
struct alignas(line_bytes) Fragment {
    enum class Kind : std::uint8_t { unused, fastbox_active, returned, count };

    Place next;
    Place self;
    Kind kind;
    std::uint32_t index; // among its owner's

    std::byte* payload() { return reinterpret_cast<std::byte*>(this + 1); }
};

// What one rank writes to another: this head, then the bytes of a ring. It lies in the sender's
// part.
struct Fastbox {
    Fragment announcement;
    alignas(line_bytes) std::atomic<std::uint64_t> consumed;

    std::byte* ring() { return reinterpret_cast<std::byte*>(this + 1); }
};

void map_segment();
void unmap_segment();

std::uint32_t ring_bytes();
std::atomic<std::uint32_t>& meeting_arrivals();
// The file goes on beyond the segment: see shared_block.hpp.
std::int64_t file_bytes_at_start();
std::atomic<std::int64_t>& file_bytes_added();
Inbox& inbox_of(int rank);
Doorbell& doorbell_of(int rank);
Identity& identity_of(int rank);
// One more than the number of the core on which the rank last waited, or 0. Only a hint.
std::atomic<std::int32_t>& last_core_of(int rank);

Place own_fastbox_to(int peer);
Place own_fragment(std::uint32_t index);

void* translate(Place place);

} // namespace minimpi::transport
