// The receiving side: polls the fastboxes of the peers that have announced one.
#include "core/progress.hpp"
#include "transport/wire.hpp"

#include <array>
#include <bit>
#include <utility>

namespace minimpi::transport {
namespace {

// Enough to spread the cost of a poll, and few enough that a waiter soon gets to look again.
constexpr int records_per_visit_max = 64;

struct ActivePeer {
    std::int64_t rank;
    std::uint64_t peeked_end; // of the record that peek_packet last returned
    ActivePeer* next;
    RingReader ring;
};

std::array<Handler, static_cast<std::size_t>(PacketKind::count)> packet_handlers;

// The global lock guards the list and its cursor. The cursor stays where a poll stopped, so that a
// busy peer cannot starve those behind it.
ActivePeer* first_active = nullptr;
std::atomic<ActivePeer*> poll_cursor = nullptr;
int active_count = 0;
int records_left_in_visit = 0;
int short_cuts_in_a_row = 0;

Handler& handler_of(PacketKind kind) {
    return packet_handlers[static_cast<std::size_t>(kind)];
}

[[gnu::noinline]] void deliver_piece_record(ActivePeer& peer, RingReader::Record record) {
    const auto label = std::bit_cast<RecordLabel>(record.label);
    const int source = static_cast<int>(peer.rank);
    const std::byte* body = record.data + label.header_bytes;
    Piece piece;
    std::memcpy(&piece, body, sizeof piece);
    Fragment* fragment = label.form == RecordLabel::Form::piece
                             ? nullptr
                             : static_cast<Fragment*>(translate(piece.fragment));
    const std::span payload(fragment ? fragment->payload() + piece.start : body + sizeof piece,
                            piece.bytes);
    handler_of(label.kind)({source, record.data, payload, piece.offset, piece.total_bytes});
    if (label.form == RecordLabel::Form::last_in_fragment)
        post_to_inbox(source, *fragment, Fragment::Kind::returned);
}

Packet whole_packet(const ActivePeer& peer, const RingReader::Record& record) {
    const auto label = std::bit_cast<RecordLabel>(record.label);
    const auto body = std::span(record.data, record.bytes).subspan(label.header_bytes);
    return {static_cast<int>(peer.rank), record.data, body, 0, body.size()};
}

void deliver_record(ActivePeer& peer, const RingReader::Record& record) {
    const auto label = std::bit_cast<RecordLabel>(record.label);
    if (label.form == RecordLabel::Form::whole) [[likely]]
        handler_of(label.kind)(whole_packet(peer, record));
    else
        deliver_piece_record(peer, record);
}

void pop_record(ActivePeer& peer, const RingReader::Record& record) {
    if (peer.ring.pop(record))
        ring_doorbell(static_cast<int>(peer.rank));
}

ActivePeer* next_in_turn(const ActivePeer& peer) {
    return peer.next ? peer.next : first_active;
}

bool drain_fastbox(ActivePeer& peer) {
    RingReader::Record record = peer.ring.peek();
    if (!record.data)
        return false;
    records_left_in_visit = records_per_visit_max;
    do {
        deliver_record(peer, record);
        pop_record(peer, record);
        record = --records_left_in_visit > 0 ? peer.ring.peek() : RingReader::Record{};
    } while (record.data);
    return true;
}

} // namespace

void register_handler(PacketKind kind, Handler handler) {
    handler_of(kind) = handler;
}

void end_poll_early() {
    records_left_in_visit = 0;
}

void activate_fastbox(Fragment& announcement) {
    const RingReader ring(ring_of(reinterpret_cast<Fastbox&>(announcement)));
    first_active = new ActivePeer{announcement.self.owner, 0, first_active, ring};
    if (active_count++ == 0)
        poll_cursor.store(first_active, std::memory_order_relaxed);
}

// Stops at the first peer that had packets. An idle poll goes round once, to where it began.
bool poll_active_fastboxes() {
    for (int visited = 0; visited < active_count; ++visited) {
        ActivePeer* peer = poll_cursor.load(std::memory_order_relaxed);
        ActivePeer* next = peer->next;
        poll_cursor.store(next, std::memory_order_relaxed);
        if (!next)
            poll_cursor.store(first_active, std::memory_order_relaxed);
        if (drain_fastbox(*peer))
            return true;
    }
    return false;
}

std::optional<Packet> peek_packet(PacketKind kind, int polls) {
    end_burst();
    // A stream of short cuts must not keep the rest of progress from its turn.
    if (short_cuts_in_a_row == records_per_visit_max) [[unlikely]] {
        short_cuts_in_a_row = 0;
        return {};
    }
    if (active_count == 0 || has_backlog())
        return {};
    for (ActivePeer* peer = poll_cursor.load(std::memory_order_relaxed); polls > 0; --polls) {
        if (const RingReader::Record record = peer->ring.peek(); record.data) {
            poll_cursor.store(peer, std::memory_order_relaxed);
            const auto label = std::bit_cast<RecordLabel>(record.label);
            if (label.kind != kind || label.form != RecordLabel::Form::whole)
                break;
            peer->peeked_end = record.end;
            return whole_packet(*peer, record);
        }
        peer = next_in_turn(*peer);
        relax_core();
    }
    return {};
}

void pop_packet() {
    ActivePeer& peer = *poll_cursor.load(std::memory_order_relaxed);
    poll_cursor.store(next_in_turn(peer), std::memory_order_relaxed);
    ++short_cuts_in_a_row;
    pop_record(peer, {.end = peer.peeked_end});
}

void close_fastboxes() {
    active_count = 0;
    while (first_active)
        delete std::exchange(first_active, first_active->next);
}

} // namespace minimpi::transport
