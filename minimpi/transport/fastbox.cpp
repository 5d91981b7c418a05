// The receiving side: polls the fastboxes of the peers that have announced one.
#include "transport/wire.hpp"

#include <array>
#include <bit>
#include <utility>
#include <vector>

namespace minimpi::transport {
namespace {

// Enough to spread the cost of a poll, and few enough that a waiter soon gets to look again.
constexpr int records_per_visit_max = 64;

struct Registration {
    Handler handler;
    Delivery delivery;
};

struct ActivePeer {
    std::int64_t rank;
    std::vector<std::byte>* partial_payload; // the pieces so far of a packet delivered whole
    ActivePeer* next;
    RingReader ring;
};

std::array<Registration, static_cast<std::size_t>(PacketKind::count)> registrations;

// The global lock guards the list and its cursor. The cursor stays where a poll stopped, so that a
// busy peer cannot starve those behind it.
ActivePeer* first_active = nullptr;
std::atomic<ActivePeer*> poll_cursor = nullptr;
int active_count = 0;

void deliver_piece(ActivePeer& peer, const Registration& registration, Packet piece) {
    if (registration.delivery == Delivery::in_pieces || piece.payload.size() == piece.total_bytes)
        return registration.handler(piece);
    if (piece.offset == 0) {
        peer.partial_payload = new std::vector<std::byte>;
        peer.partial_payload->reserve(piece.total_bytes);
    }
    std::vector<std::byte>& payload = *peer.partial_payload;
    payload.insert(payload.end(), piece.payload.begin(), piece.payload.end());
    if (piece.is_last()) {
        registration.handler({piece.source, piece.header_bytes, payload, 0, payload.size()});
        delete std::exchange(peer.partial_payload, nullptr);
    }
}

void deliver_record(ActivePeer& peer, const RingReader::Record& record) {
    const auto label = std::bit_cast<RecordLabel>(record.label);
    const Registration& registration = registrations[static_cast<std::size_t>(label.kind)];
    const int source = static_cast<int>(peer.rank);
    const auto body = std::span(record.data, record.bytes).subspan(label.header_bytes);
    if (label.form == RecordLabel::Form::whole)
        return registration.handler({source, record.data, body, 0, body.size()});

    Piece piece;
    std::memcpy(&piece, body.data(), sizeof piece);
    Fragment* fragment = label.form == RecordLabel::Form::in_fragment
                             ? static_cast<Fragment*>(translate(piece.fragment))
                             : nullptr;
    const std::span payload(fragment ? fragment->payload() : body.data() + sizeof piece,
                            piece.bytes);
    deliver_piece(peer, registration,
                  {source, record.data, payload, piece.offset, piece.total_bytes});
    if (fragment)
        post_to_inbox(source, *fragment, Fragment::Kind::returned);
}

bool drain_fastbox(ActivePeer& peer) {
    int records = 0;
    for (; records < records_per_visit_max; ++records) {
        const RingReader::Record record = peer.ring.peek();
        if (!record.data)
            break;
        deliver_record(peer, record);
        if (peer.ring.pop(record))
            ring_doorbell(static_cast<int>(peer.rank));
    }
    return records > 0;
}

} // namespace

void register_handler(PacketKind kind, Handler handler, Delivery delivery) {
    registrations[static_cast<std::size_t>(kind)] = {handler, delivery};
}

void activate_fastbox(Fragment& announcement) {
    const RingReader ring(ring_of(reinterpret_cast<Fastbox&>(announcement)));
    first_active = new ActivePeer{announcement.self.owner, nullptr, first_active, ring};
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

void close_fastboxes() {
    active_count = 0;
    while (first_active) {
        delete first_active->partial_payload;
        delete std::exchange(first_active, first_active->next);
    }
}

} // namespace minimpi::transport
