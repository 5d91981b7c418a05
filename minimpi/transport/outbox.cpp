// The sending side: cuts packets into records, and keeps what does not fit yet in a backlog.
//
// A backlog waits for room in the ring or for a fragment that its own peer holds. The peer rings
// the doorbell when it gives up either.
#include "control/seams.hpp"
#include "core/copy.hpp"
#include "core/list.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"
#include "transport/streaming.hpp"
#include "transport/wire.hpp"

#include <algorithm>
#include <bit>
#include <memory>

namespace minimpi::transport {
namespace {

// Beyond this, a payload goes in pieces, so that the reader copies one while the next is written.
constexpr std::uint64_t whole_bytes_max = std::uint64_t{16} * 1024;
constexpr std::uint64_t piece_bytes_min = std::uint64_t{8} * 1024;
constexpr std::uint64_t pieces_wanted = 8;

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
    Fragment* filling = nullptr; // with the packet that is leaving
    std::uint32_t filled_bytes = 0;
    LineWriter line_writer;
    List<Backlogged> backlog;
    Link<Outbox> link;
};

Outbox* outboxes = nullptr;
List<Outbox> backlogged_outboxes;
// Records that have gone to one peer, with no poll in between.
Outbox* bursting = nullptr;
std::uint64_t burst_length = 0;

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

void read_payload(const Payload& payload, std::uint64_t offset, std::span<std::byte> out) {
    if (payload.read) [[unlikely]]
        payload.read(payload.source, payload.start + offset, out);
    else
        copy_bytes(out.data(),
                   static_cast<const std::byte*>(payload.source) + payload.start + offset,
                   out.size());
}

// It was just stored word by word, and a wider load would wait for all earlier stores to land. The
// empty statement keeps the compiler from joining the words.
void write_header(std::byte* record, Header header) {
#pragma GCC unroll 4
    for (std::size_t at = 0; at < header.bytes; at += header_word_bytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, static_cast<const std::byte*>(header.data) + at, sizeof word);
        asm("" : "+r"(word));
        std::memcpy(record + at, &word, sizeof word);
    }
}

void publish_record(Outbox& outbox, std::byte* record, std::uint32_t bytes, Header header,
                    RecordLabel label) {
    write_header(record, header);
    burst_length = std::exchange(bursting, &outbox) == &outbox ? burst_length + 1 : 1;
    outbox.ring.publish(bytes, std::bit_cast<std::uint32_t>(label), burst_length);
    ring_doorbell(outbox.peer);
}

void fill_lines(Outbox& outbox, const Payload& payload, std::uint64_t first,
                std::span<std::byte> out) {
    const auto* source = static_cast<const std::byte*>(payload.source);
    outbox.line_writer.write(
        payload.read ? nullptr : source + payload.start + first,
        [&](std::uint64_t offset, std::span<std::byte> part) {
            read_payload(payload, first + offset, part);
        },
        out);
}

bool fits_one_record(const Outbox& outbox, Header header, const Payload& payload) {
    return header.bytes + line_bytes + payload.bytes <= outbox.ring.record_bytes_max() &&
           payload.bytes <= whole_bytes_max;
}

// Returns where in the record the payload starts.
[[gnu::noinline]] std::uint32_t write_long_payload(Outbox& outbox, std::byte* record,
                                                   std::size_t header_bytes, Payload payload) {
    const std::size_t start =
        header_bytes + -reinterpret_cast<std::uintptr_t>(record + header_bytes) % line_bytes;
    // The line that the reader polls is then fetched together with the others, not after them.
    record[0] = {};
    fill_lines(outbox, payload, 0, {record + start, payload.bytes});
    return static_cast<std::uint32_t>(start);
}

bool write_whole(Outbox& outbox, PacketKind kind, Header header, const Payload& payload) {
    const bool is_long = payload.bytes >= streamed_bytes_min;
    auto head_bytes = static_cast<std::uint32_t>(header.bytes);
    // A load that straddles two lines waits for them one after the other, if another core has them.
    if (payload.bytes >= line_bytes)
        head_bytes = is_long ? head_bytes + line_bytes : pad_to_half_line(head_bytes);
    const auto payload_bytes = static_cast<std::uint32_t>(payload.bytes);
    std::byte* record = outbox.ring.reserve(head_bytes + payload_bytes);
    if (!record) [[unlikely]]
        return false;
    if (is_long) [[unlikely]]
        head_bytes = write_long_payload(outbox, record, header.bytes, payload);
    else
        read_payload(payload, 0, {record + head_bytes, payload_bytes});
    publish_record(outbox, record, head_bytes + payload_bytes, header,
                   {kind, RecordLabel::Form::whole, static_cast<std::uint16_t>(head_bytes)});
    return true;
}

std::uint64_t piece_bytes_for(const Payload& payload) {
    return std::max(std::bit_floor(payload.bytes / pieces_wanted), piece_bytes_min);
}

// If other peers hold every fragment, pieces go through the ring: no peer can stall another.
bool write_piece(Outbox& outbox, Outgoing& packet) {
    using Form = RecordLabel::Form;
    if (!outbox.filling) {
        outbox.filling = lend_fragment(outbox.peer);
        outbox.filled_bytes = 0;
        if (!outbox.filling && holds_fragment(outbox.peer))
            return false;
    }
    Fragment* const fragment = outbox.filling;
    const std::uint32_t head_bytes = packet.header.bytes + sizeof(Piece);
    const std::uint64_t bytes_left = packet.payload.bytes - packet.offset;
    const std::uint64_t bytes_max =
        fragment
            ? std::min<std::uint64_t>(piece_bytes_for(packet.payload),
                                      fragment_payload_bytes - outbox.filled_bytes)
            : (outbox.ring.record_bytes_max() - head_bytes) / piece_unit_bytes * piece_unit_bytes;
    Piece piece{packet.offset, packet.payload.bytes,
                static_cast<std::uint32_t>(std::min(bytes_max, bytes_left))};
    const std::uint32_t record_bytes = head_bytes + (fragment ? 0 : piece.bytes);
    std::byte* record = outbox.ring.reserve(record_bytes);
    if (!record)
        return false;
    Form form = Form::piece;
    std::byte* out = record + head_bytes;
    if (fragment) {
        piece.fragment = fragment->self;
        piece.start = outbox.filled_bytes;
        out = fragment->payload() + piece.start;
        outbox.filled_bytes += piece.bytes;
        if (piece.bytes == bytes_left || outbox.filled_bytes == fragment_payload_bytes)
            outbox.filling = nullptr;
        form = outbox.filling ? Form::in_fragment : Form::last_in_fragment;
    }
    if (fragment)
        fill_lines(outbox, packet.payload, piece.offset, {out, piece.bytes});
    else
        read_payload(packet.payload, piece.offset, {out, piece.bytes});
    std::memcpy(record + packet.header.bytes, &piece, sizeof piece);
    packet.offset += piece.bytes;
    publish_record(outbox, record, record_bytes, packet.header,
                   {packet.kind, form, static_cast<std::uint16_t>(packet.header.bytes)});
    return true;
}

// Writes as much as there is room for. True if that was all.
bool write_packet(Outbox& outbox, Outgoing& packet) {
    if (fits_one_record(outbox, packet.header, packet.payload))
        return write_whole(outbox, packet.kind, packet.header, packet.payload);
    while (packet.offset < packet.payload.bytes)
        if (!write_piece(outbox, packet))
            return false;
    return true;
}

[[gnu::noinline]] void add_to_backlog(Outbox& outbox, Outgoing packet, void (*sent)(void*),
                                      void* argument) {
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

[[gnu::noinline]] bool push_backlog(Outbox& outbox) {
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

bool try_send(int peer, PacketKind kind, Header header, const Payload& payload) {
    Outbox& outbox = outboxes[peer];
    if (!outbox.backlog.empty() || !fits_one_record(outbox, header, payload)) [[unlikely]]
        return false;
    return write_whole(outbox, kind, header, payload);
}

[[gnu::noinline, gnu::flatten]] void send_borrowed(int peer, PacketKind kind, Header header,
                                                   const Payload& payload, void (*sent)(void*),
                                                   void* argument) {
    Outbox& outbox = outbox_to(peer);
    Outgoing packet{kind, header, payload};
    if (!outbox.backlog.empty() || !write_packet(outbox, packet)) [[unlikely]]
        add_to_backlog(outbox, packet, sent, argument);
    else if (sent)
        sent(argument);
}

void send(int peer, PacketKind kind, Header header, const Payload& payload) {
    // Without a way to say when the payload is free again, it is copied.
    send_borrowed(peer, kind, header, payload, nullptr, nullptr);
}

void end_burst() {
    if (bursting)
        std::exchange(bursting, nullptr)->ring.end_burst(burst_length);
}

bool has_backlog() {
    return !backlogged_outboxes.empty();
}

bool push_backlogs() {
    bool worked = false;
    backlogged_outboxes.for_each([&](Outbox& outbox) { worked |= push_backlog(outbox); });
    return worked;
}

void flush() {
    wait_until([] { return !has_backlog(); },
               [] {
                   backlogged_outboxes.for_each(
                       [](Outbox& outbox) { control::awaits(control::no_token, outbox.peer); });
               });
}

void open_outboxes() {
    outboxes = new Outbox[process.size];
}

void close_outboxes() {
    bursting = nullptr;
    delete[] std::exchange(outboxes, nullptr);
}

} // namespace minimpi::transport
