// The packets of a message.
//
//     eager:       eager_message ->
//     rendezvous:  ready_to_send ->   <- clear_to_send, once matched   message_data ->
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
};

// The header of clear_to_send and message_data.
struct Clearance {
    Send* send;
    Receive* receive;
    std::uint64_t bytes; // as many as the receive has room for
};

// The header of retraction_answer.
struct Retraction {
    Send* cancelled;
    bool succeeded; // no receive had matched the message
    Send* proposer; // that now waits in vain for clear_to_send, or null
};

// For a send that has begun: eager or rendezvous, by its size or as a scheduler says.
void send_standard(Send& send);

void register_send_handlers();
void register_receive_handlers();

} // namespace minimpi::p2p
