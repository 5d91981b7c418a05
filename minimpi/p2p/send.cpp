// The sender's half of the protocol.
#include "p2p/buffered.hpp"
#include "p2p/protocol.hpp"

namespace minimpi::p2p {
namespace {

using control::Operation;
using transport::PacketKind;

// Beyond this, a round trip costs less than the receiver's copy of an unexpected message may.
constexpr std::uint64_t eager_bytes_max = std::uint64_t{16} * 1024;

std::uint32_t sends_begun = 0;

Envelope envelope_of(const Send& send) {
    return {send.context(), send.address.comm->rank, send.address.tag, send.token, send.serial};
}

void post_proposal(PacketKind kind, Send& send) {
    transport::send(send.world_peer, kind, Proposal{envelope_of(send), send.buffer.bytes(), &send});
}

void complete_send(void* request) {
    Send& send = *static_cast<Send*>(request);
    if (send.awaits_retraction) [[unlikely]]
        send.has_left = true;
    else
        complete(send);
}

void send_at_once(Send& send) {
    transport::send(send.world_peer, PacketKind::eager_message, envelope_of(send),
                    send.buffer.payload());
    complete(send);
}

bool begin_send(Send& send, Operation::Kind kind) {
    if (!send.begin(kind))
        return false;
    send.serial = ++sends_begun;
    check::on<check::send_started>(send);
    return true;
}

void start_send(Request& request) {
    auto& send = static_cast<Send&>(request);
    switch (send.mode) {
    case SendMode::standard:
    case SendMode::ready: // the receive that it is promised matters only to the checks
        if (begin_send(send, Operation::Kind::standard_send))
            send_standard(send);
        break;
    case SendMode::synchronous:
        if (begin_send(send, Operation::Kind::synchronous_send))
            post_proposal(PacketKind::ready_to_send, send);
        break;
    case SendMode::buffered:
        // The check may throw, and a persistent request must then stay inactive.
        send.state = Request::State::inactive;
        require_room_to_buffer(send);
        send.undeniable = true;
        if (begin_send(send, Operation::Kind::buffered_send))
            send_copy(send);
        break;
    }
}

// A message that has left can still be taken back, so even a complete send awaits the answer.
void cancel_send(Request& request) {
    auto& send = static_cast<Send&>(request);
    if (send.address.peer == MPI_PROC_NULL || send.awaits_retraction || send.outcome.cancelled)
        return;
    check::on<check::send_cancelled>(send);
    send.awaits_retraction = true;
    send.has_left = send.is_complete();
    send.state = Request::State::active;
    post_proposal(PacketKind::retract_message, send);
}

void on_clear_to_send(const transport::Packet& packet) {
    const auto clearance = packet.header<Clearance>();
    transport::Payload payload = clearance.send->buffer.payload();
    payload.bytes = clearance.bytes;
    transport::send_borrowed(packet.source, PacketKind::message_data, clearance, payload,
                             complete_send, clearance.send);
}

void on_retraction_answer(const transport::Packet& packet) {
    const auto answer = packet.header<Retraction>();
    Send& send = *answer.cancelled;
    // That is the same send, or the copy in an attached buffer.
    if (answer.proposer)
        complete_send(answer.proposer);
    send.awaits_retraction = false;
    send.outcome.cancelled = answer.succeeded;
    if (send.has_left)
        complete(send);
}

} // namespace

const RequestMethods send_methods{start_send, cancel_send, name_transfer_peer, nullptr,
                                  dispose_transfer};

void send_standard(Send& send) {
    const bool is_small = send.buffer.bytes() <= eager_bytes_max;
    if (send.token != control::no_token) [[unlikely]] {
        // A long message stays in an attached buffer until it is matched, as without a scheduler.
        if ((is_small || send.mode != SendMode::buffered) &&
            control::ask(control::ChoiceKind::send_buffers, send.token, is_small))
            return send_at_once(send);
    } else if (is_small) {
        // A full ring holds the send up, so that a fast sender cannot use up memory.
        return transport::send_borrowed(send.world_peer, PacketKind::eager_message,
                                        envelope_of(send), send.buffer.payload(), complete_send,
                                        &send);
    }
    post_proposal(PacketKind::ready_to_send, send);
}

void register_send_handlers() {
    transport::register_handler(PacketKind::clear_to_send, on_clear_to_send);
    transport::register_handler(PacketKind::retraction_answer, on_retraction_answer);
}

} // namespace minimpi::p2p
