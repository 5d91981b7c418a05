// Packets between ranks: a small header and a payload of any size, in order for each pair.
#pragma once

#include "control/hooks.hpp"

#include <cstddef>
#include <cstring>
#include <optional>
#include <type_traits>

namespace minimpi::transport {

enum class PacketKind : std::uint8_t {
    eager_message,
    ready_to_send,
    clear_to_send,
    message_data,
    range_fetched,
    retract_message,
    retraction_answer,
    collective,
    collective_clearance,
    collective_rest,
    rma,
    rma_data,
    count,
};

inline constexpr std::size_t header_bytes_max = 128;
inline constexpr std::size_t header_word_bytes = 8;
// Every piece of a payload but the last is a multiple of this, so that reductions can combine it.
inline constexpr std::size_t piece_unit_bytes = 64;

struct Packet {
    int source; // a world rank
    const std::byte* header_bytes;
    std::span<const std::byte> payload; // valid until the handler returns
    std::uint64_t offset;               // of this piece in the whole payload
    std::uint64_t total_bytes;

    template <class T>
    T header() const {
        T copy;
        std::memcpy(&copy, header_bytes, sizeof copy);
        return copy;
    }
    bool is_last() const { return offset + payload.size() == total_bytes; }
};

// Runs inside progress, once for each piece of a packet, in order and with the same header.
// It may send, but must not wait, call progress or throw.
using Handler = void (*)(const Packet& packet);

// Call it from a component's open.
void register_handler(PacketKind kind, Handler handler);

// A view of any plain struct.
struct Header {
    template <class T>
    Header(const T& header) : data(&header), bytes(sizeof header) {
        static_assert(std::is_trivially_copyable_v<T> && sizeof header <= header_bytes_max);
        static_assert(sizeof header % header_word_bytes == 0);
    }
    Header(const void* start, std::size_t length) : data(start), bytes(length) {}

    const void* data;
    std::size_t bytes;
};

struct Payload {
    const void* source = nullptr; // the bytes themselves, unless `read` is set
    std::uint64_t bytes = 0;
    void (*read)(const void* source, std::uint64_t offset, std::span<std::byte> out) = nullptr;
    std::uint64_t start = 0; // of the payload within the source
};

// Neither send ever waits; the peer is a world rank, and may be this one.
// Copies whatever cannot leave at once.
void send(int peer, PacketKind kind, Header header, const Payload& payload = {});
// Reads the payload as room appears, then calls `sent(argument)`, perhaps before it returns.
void send_borrowed(int peer, PacketKind kind, Header header, const Payload& payload,
                   void (*sent)(void*), void* argument);

// The same packet, if one record holds it and can leave now. Otherwise false, and nothing is sent.
bool try_send(int peer, PacketKind kind, Header header, const Payload& payload);

// Waits until every packet has left this process.
void flush();

bool progress();
// For a handler: leaves the packets behind this one to a later poll.
void end_poll_early();

// A short cut past the handlers, for a caller that knows what it waits for. Looks at up to `polls`
// fastboxes, in turn, for a packet. Returns the first that it finds, if that is of this kind and in
// one piece. The packet stays where it is, unless the caller then pops it.
std::optional<Packet> peek_packet(PacketKind kind, int polls);
void pop_packet();

// A guess that the peer is polling, on a core that shares a cache with this one. Packets between
// the two are then faster than a direct copy by one of them.
bool is_near_and_idle(int peer);
// Tells the other ranks whether this one is polling.
void show_attention(bool polls);

// Wakes the rank's sleeping threads, if any. Publish what they wait for first, with seq_cst.
void ring_doorbell(int rank);

} // namespace minimpi::transport
