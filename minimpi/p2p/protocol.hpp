// The packets of a message.
//
//     eager:       eager_message ->
//     rendezvous:  ready_to_send ->   and once it is matched, see rendezvous.cpp
//     cancelled:   either of those,   retract_message ->   <- retraction_answer
//
// The address of a request travels only to come back: no other rank reads through it.
#pragma once

#include "control/job.hpp"
#include "p2p/transfer.hpp"

#include <array>

namespace minimpi::p2p {

struct Envelope {
    Context context;
    int source; // the sender's rank in the communicator
    control::Token token;
    int tag; // apart from `source`, or the two would be stored singly and loaded as one, slowly
    std::uint32_t serial; // tells a sender's messages apart
};

// The header of eager_message. Only a scheduler needs the token. Without it, a record with a word
// of payload fits in half a cache line.
class PackedEnvelope {
public:
    explicit PackedEnvelope(const Envelope& envelope)
        : words_{static_cast<std::uint64_t>(envelope.source) << context_bits | envelope.context,
                 std::uint64_t{envelope.serial} << 32 | static_cast<std::uint32_t>(envelope.tag),
                 envelope.token} {}

    transport::Header with_token() const { return words_; }
    transport::Header without_token() const { return {words_.data(), 2 * sizeof words_[0]}; }

    static Envelope unpack(const transport::Packet& packet) {
        const auto [address, numbers] = packet.header<std::array<std::uint64_t, 2>>();
        return {address & ((Context{1} << context_bits) - 1),
                static_cast<int>(address >> context_bits),
                control::attached() ? static_cast<control::Token>(packet.header<Words>()[2])
                                    : control::no_token,
                static_cast<int>(numbers), static_cast<std::uint32_t>(numbers >> 32)};
    }

private:
    using Words = std::array<std::uint64_t, 3>;
    Words words_;
};
static_assert(job::ranks_max <= 1 << (64 - context_bits));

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
    return {{PackedEnvelope::unpack(packet), packet.total_bytes, nullptr, packet.payload.data()},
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
