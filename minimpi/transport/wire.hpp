// What the files of the transport share: the form of a record, and each other's entry points.
#pragma once

#include "transport/ring.hpp"
#include "transport/segment.hpp"
#include "transport/transport.hpp"

namespace minimpi::transport {

// A record is a packet's header, then a Piece unless the form is `whole`, then payload unless that
// is in a fragment. The reader of the last piece in a fragment hands the fragment back.
struct RecordLabel {
    enum class Form : std::uint8_t { whole = 1, piece, in_fragment, last_in_fragment };
    PacketKind kind;
    Form form;
    std::uint16_t header_bytes; // with any padding
};

struct Piece {
    std::uint64_t offset;
    std::uint64_t total_bytes;
    std::uint32_t bytes;
    std::uint32_t start; // in the fragment's payload
    Place fragment;
};

inline RingMemory ring_of(Fastbox& fastbox) {
    return {fastbox.ring(), &fastbox.consumed, ring_bytes()};
}

// inbox.cpp
void open_inbox();
void post_to_inbox(int rank, Fragment& fragment, Fragment::Kind kind);
bool poll_inbox();

// fastbox.cpp
void activate_fastbox(Fragment& announcement);
bool poll_active_fastboxes();
void close_fastboxes();

// fragments.cpp
// Null if all are lent.
Fragment* lend_fragment(int peer);
bool holds_fragment(int peer);
void reclaim_fragment(Fragment& fragment);

// outbox.cpp
void open_outboxes();
// The rank is about to poll, and so has no more to send for now.
void end_burst();
bool has_backlog();
bool push_backlogs();
void close_outboxes();

} // namespace minimpi::transport
