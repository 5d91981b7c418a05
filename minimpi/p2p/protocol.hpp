// The packets of a message.
//
//     eager:       eager_message ->
//     rendezvous:  ready_to_send ->   and once it is matched, see rendezvous.cpp
//     cancelled:   either of those,   retract_message ->   <- retraction_answer
//
// The address of a request travels only to come back: no other rank reads through it.
#pragma once

#include "p2p/transfer.hpp"

namespace minimpi::p2p {

// The header of eager_message.
struct Envelope {
    Context context;
    int source; // the sender's rank in the communicator
    int tag;
    control::Token token;
    std::uint32_t serial; // tells a sender's messages apart
};

// The header of ready_to_send and retract_message.
struct Proposal {
    Envelope envelope;
    std::uint64_t bytes;
    Send* send; // null for an eager message
    // An address in the sender, or null if the bytes cannot be fetched. Once an eager message has
    // arrived, it is their address in the receiver.
    const std::byte* source;
};

// The header of retraction_answer.
struct Retraction {
    Send* cancelled;
    bool succeeded; // no receive had matched the message
    Send* proposer; // that now waits in vain for clear_to_send, or null
};

struct Arrival : Proposal {
    int sender; // a world rank
};

inline Arrival eager_arrival(const transport::Packet& packet) {
    return {{packet.header<Envelope>(), packet.total_bytes, nullptr, packet.payload.data()},
            packet.source};
}

// send.cpp
Envelope envelope_of(const Send& send);
// For a send that has begun: eager or rendezvous, by its size or as a scheduler says.
void send_standard(Send& send);
// Its message has left, or was taken back.
void complete_send(Send& send);
void register_send_handlers();

// rendezvous.cpp
void propose(Send& send);
void end_proposal(Send& send);
// The receive's outcome says how many bytes it takes.
void answer_proposal(Receive& receive, const Arrival& arrival);
void register_rendezvous_handlers();

// receive.cpp
void land(Receive& receive, std::uint64_t offset, std::span<const std::byte> bytes);
void register_receive_handlers();
// Those of which only some pieces have arrived.
void drop_unfinished_messages();

} // namespace minimpi::p2p
