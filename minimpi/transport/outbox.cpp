// The sending side: cuts packets into records, and keeps what does not fit yet in a backlog.
//
// A backlog waits for room in the ring or for a fragment that its own peer holds. The peer rings
// the doorbell when it gives up either.
#include "control/seams.hpp"
#include "core/list.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"
#include "transport/wire.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

namespace minimpi::transport {
namespace {

struct Outgoing {
    PacketKind kind;
    Header header;
    Payload payload;
    std::uint64_t offset = 0; // of the first byte that has not left
};

struct Backlogged {
    Outgoing packet;
    void (*sent)(void*) = nullptr;
    void* argument = nullptr;
    std::unique_ptr<std::byte[]> copy; // the header, then the payload unless it is borrowed
    Link<Backlogged> link;
};

struct Outbox {
    RingWriter ring;
    int peer = 0;
    int fragments_held = 0;
    List<Backlogged> backlog;
    Link<Outbox> link;
};

Outbox* outboxes = nullptr;
List<Outbox> backlogged_outboxes;
std::array<Fragment*, fragments_per_rank> spare_fragments;
std::uint32_t spare_fragment_count = 0;
std::uint32_t fragments_touched = 0;

Outbox& outbox_to(int peer) {
    Outbox& outbox = outboxes[peer];
    if (!outbox.ring.is_open()) [[unlikely]] {
        auto& fastbox = *static_cast<Fastbox*>(translate(own_fastbox_to(peer)));
        outbox.ring = RingWriter(ring_of(fastbox));
        outbox.peer = peer;
        fastbox.announcement.self = own_fastbox_to(peer);
        post_to_inbox(peer, fastbox.announcement, Fragment::Kind::fastbox_active);
    }
    return outbox;
}

// Prefers fragments that have been used before: their pages are there already.
bool has_spare_fragment() {
    if (spare_fragment_count == 0 && fragments_touched < fragments_per_rank) {
        const Place place = own_fragment(fragments_touched++);
        auto* fragment = static_cast<Fragment*>(translate(place));
        fragment->self = place;
        spare_fragments[spare_fragment_count++] = fragment;
    }
    return spare_fragment_count > 0;
}

Fragment& lend_fragment(Outbox& outbox) {
    Fragment& fragment = *spare_fragments[--spare_fragment_count];
    fragment.holder = outbox.peer;
    ++outbox.fragments_held;
    return fragment;
}

void read_payload(const Payload& payload, std::uint64_t offset, std::span<std::byte> out) {
    if (payload.read)
        payload.read(payload.source, offset, out);
    else
        std::copy_n(static_cast<const std::byte*>(payload.source) + offset, out.size(), out.data());
}

// `fill` writes the record's body. False if the ring has no room.
template <class Fill>
bool write_record(Outbox& outbox, const Outgoing& packet, RecordLabel::Form form,
                  std::size_t body_bytes, Fill fill) {
    const auto bytes = static_cast<std::uint32_t>(packet.header.bytes + body_bytes);
    std::byte* record = outbox.ring.reserve(bytes);
    if (!record)
        return false;
    std::memcpy(record, packet.header.data, packet.header.bytes);
    fill(record + packet.header.bytes);
    const RecordLabel label{packet.kind, form, static_cast<std::uint16_t>(packet.header.bytes)};
    outbox.ring.publish(bytes, std::bit_cast<std::uint32_t>(label));
    ring_doorbell(outbox.peer);
    return true;
}

// If other peers hold every fragment, pieces go through the ring: no peer can stall another.
bool write_piece(Outbox& outbox, Outgoing& packet) {
    const bool in_fragment = has_spare_fragment();
    if (!in_fragment && outbox.fragments_held > 0)
        return false;
    const std::uint64_t ring_room =
        outbox.ring.record_bytes_max() - packet.header.bytes - sizeof(Piece);
    const std::uint64_t room =
        in_fragment ? fragment_payload_bytes : ring_room / piece_unit_bytes * piece_unit_bytes;
    Piece piece{packet.offset, packet.payload.bytes,
                std::min(room, packet.payload.bytes - packet.offset)};
    const auto form = in_fragment ? RecordLabel::Form::in_fragment : RecordLabel::Form::piece;
    const std::size_t body_bytes = sizeof piece + (in_fragment ? 0 : piece.bytes);
    return write_record(outbox, packet, form, body_bytes, [&](std::byte* body) {
        std::byte* out = body + sizeof piece;
        if (in_fragment) {
            Fragment& fragment = lend_fragment(outbox);
            piece.fragment = fragment.self;
            out = fragment.payload();
        }
        read_payload(packet.payload, piece.offset, {out, piece.bytes});
        std::memcpy(body, &piece, sizeof piece);
        packet.offset += piece.bytes;
    });
}

bool write_pieces(Outbox& outbox, Outgoing& packet) {
    while (packet.offset < packet.payload.bytes)
        if (!write_piece(outbox, packet))
            return false;
    return true;
}

// Writes as much as there is room for. True if that was all.
inline bool write_packet(Outbox& outbox, Outgoing& packet) {
    const std::uint64_t bytes = packet.payload.bytes;
    if (packet.header.bytes + bytes > outbox.ring.record_bytes_max())
        return write_pieces(outbox, packet);
    return write_record(outbox, packet, RecordLabel::Form::whole, bytes,
                        [&](std::byte* body) { read_payload(packet.payload, 0, {body, bytes}); });
}

void add_to_backlog(Outbox& outbox, Outgoing packet, void (*sent)(void*), void* argument) {
    const std::uint64_t copied_bytes = sent ? 0 : packet.payload.bytes;
    auto copy = std::make_unique_for_overwrite<std::byte[]>(packet.header.bytes + copied_bytes);
    packet.header.data = std::memcpy(copy.get(), packet.header.data, packet.header.bytes);
    if (!sent) {
        std::byte* payload = copy.get() + packet.header.bytes;
        read_payload(packet.payload, packet.offset,
                     {payload + packet.offset, copied_bytes - packet.offset});
        packet.payload = {payload, copied_bytes};
    }
    auto* waiting = new Backlogged{packet, sent, argument, std::move(copy)};
    if (outbox.backlog.empty())
        backlogged_outboxes.push_back(outbox);
    outbox.backlog.push_back(*waiting);
    // A thread that is asleep may be the only one left to push it.
    wake_local_threads();
}

bool push_backlog(Outbox& outbox) {
    bool worked = false;
    while (Backlogged* oldest = outbox.backlog.front()) {
        const std::uint64_t offset = oldest->packet.offset;
        if (!write_packet(outbox, oldest->packet))
            return worked || oldest->packet.offset != offset;
        worked = true;
        const std::unique_ptr<Backlogged> finished(oldest);
        outbox.backlog.remove(*oldest);
        if (outbox.backlog.empty())
            backlogged_outboxes.remove(outbox);
        if (finished->sent)
            finished->sent(finished->argument);
    }
    return worked;
}

} // namespace

void send_borrowed(int peer, PacketKind kind, Header header, const Payload& payload,
                   void (*sent)(void*), void* argument) {
    Outbox& outbox = outbox_to(peer);
    Outgoing packet{kind, header, payload};
    // A rank that only sends would otherwise never get its fragments back.
    if (outbox.fragments_held > 0 && spare_fragment_count == 0 && poll_inbox())
        wake_local_threads();
    if (!outbox.backlog.empty() || !write_packet(outbox, packet)) [[unlikely]]
        add_to_backlog(outbox, packet, sent, argument);
    else if (sent)
        sent(argument);
}

void send(int peer, PacketKind kind, Header header, const Payload& payload) {
    // Without a way to say when the payload is free again, it is copied.
    send_borrowed(peer, kind, header, payload, nullptr, nullptr);
}

bool push_backlogs() {
    bool worked = false;
    backlogged_outboxes.for_each([&](Outbox& outbox) { worked |= push_backlog(outbox); });
    return worked;
}

void flush() {
    wait_until([] { return backlogged_outboxes.empty(); },
               [] {
                   backlogged_outboxes.for_each(
                       [](Outbox& outbox) { control::awaits(control::no_token, outbox.peer); });
               });
}

void reclaim_fragment(Fragment& fragment) {
    --outboxes[fragment.holder].fragments_held;
    spare_fragments[spare_fragment_count++] = &fragment;
}

void open_outboxes() {
    outboxes = new Outbox[process.size];
}

void close_outboxes() {
    delete[] std::exchange(outboxes, nullptr);
}

} // namespace minimpi::transport
