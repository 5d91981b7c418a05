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

// A full ring holds the send up, so that a fast sender cannot use up memory. But if a scheduler has
// said that it buffers, it must.
[[gnu::noinline]] void send_eagerly_as_room_appears(Send& send) {
    const PackedEnvelope envelope(envelope_of(send));
    if (send.token == control::no_token)
        return transport::send_borrowed(
            send.world_peer, PacketKind::eager_message, envelope.with_token(),
            send.buffer.payload(), [](void* sent) { complete_send(*static_cast<Send*>(sent)); },
            &send);
    transport::send(send.world_peer, PacketKind::eager_message, envelope.with_token(),
                    send.buffer.payload());
    complete(send);
}

bool goes_eagerly(std::uint64_t bytes, SendMode mode, control::Token token) {
    const bool is_small = bytes <= eager_bytes_max;
    if (token == control::no_token) [[likely]]
        return is_small;
    // A long message stays in an attached buffer until it is matched, as without a scheduler.
    return (is_small || mode != SendMode::buffered) &&
           control::ask(control::ChoiceKind::send_buffers, token, is_small);
}

bool leaves_at_once(int world_peer, const Envelope& envelope, const Buffer& data) {
    const PackedEnvelope packed(envelope);
    const auto try_with = [&](transport::Header header) {
        return transport::try_send(world_peer, PacketKind::eager_message, header, data.payload());
    };
    // Two calls, so that each copies a header whose size is a constant.
    return control::attached() ? try_with(packed.with_token()) : try_with(packed.without_token());
}

void send_the_long_way(Send& send, bool is_eager) {
    if (is_eager)
        send_eagerly_as_room_appears(send);
    else
        propose(send);
}

[[gnu::cold, gnu::noinline]] void show_send(Send& send, Operation::Kind kind) {
    if (send.show(kind))
        check::on<check::send_started>(send);
}

bool begin_send(Send& send, Operation::Kind kind) {
    if (control::attached())
        show_send(send, kind);
    send.serial = ++sends_begun;
    if (send.address.peer != MPI_PROC_NULL) [[likely]]
        return true;
    send.complete_without_peer();
    return false;
}

// For a blocking send that has no request yet: the scheduler and the checks are shown stand-ins.
[[gnu::cold, gnu::noinline]] control::Token show_blocking_send(Address to, Buffer data,
                                                               SendMode mode) {
    OnStack<Send> send(to, data, mode, Origin::blocking_call);
    show_send(send, Operation::Kind::standard_send);
    return send.token;
}

[[gnu::cold, gnu::noinline]] void show_end_of_blocking_send(control::Token token) {
    Request request;
    request.token = token;
    reveal(request);
}

[[gnu::noinline]] void wait_for_blocking_send(Address to, Buffer data, control::Token token,
                                              bool is_eager) {
    OnStack<Send> send(to, data, SendMode::standard, Origin::blocking_call);
    send.state = Request::State::active;
    send.token = token;
    send.serial = ++sends_begun;
    send_the_long_way(send, is_eager);
    wait_for(send);
    reveal(send);
}

[[gnu::noinline]] void start_buffered_send(Send& send) {
    // The check may throw, and a persistent request must then stay inactive.
    send.state = Request::State::inactive;
    require_room_to_buffer(send);
    send.undeniable = true;
    if (begin_send(send, Operation::Kind::buffered_send))
        send_copy(send);
}

void start_in_mode(Send& send) {
    switch (send.mode) {
    case SendMode::standard:
    case SendMode::ready: // the receive that it is promised matters only to the checks
        if (begin_send(send, Operation::Kind::standard_send))
            send_standard(send);
        break;
    case SendMode::synchronous:
        if (begin_send(send, Operation::Kind::synchronous_send))
            propose(send);
        break;
    case SendMode::buffered: start_buffered_send(send); break;
    }
}

[[gnu::flatten]] void start_send(Request& request) {
    start_in_mode(static_cast<Send&>(request));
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
    transport::send(send.world_peer, PacketKind::retract_message,
                    Proposal{envelope_of(send), 0, &send});
}

void on_retraction_answer(const transport::Packet& packet) {
    const auto answer = packet.header<Retraction>();
    Send& send = *answer.cancelled;
    // That is the same send, or the copy in an attached buffer.
    if (answer.proposer)
        end_proposal(*answer.proposer);
    send.awaits_retraction = false;
    send.outcome.cancelled = answer.succeeded;
    if (send.has_left)
        complete(send);
}

} // namespace

const RequestMethods send_methods{start_send, cancel_send, name_transfer_peer, nullptr,
                                  dispose_transfer};

Envelope envelope_of(const Send& send) {
    return {send.context, send.address.comm->rank, send.token, send.address.tag, send.serial};
}

void complete_send(Send& send) {
    if (send.awaits_retraction) [[unlikely]]
        send.has_left = true;
    else
        complete(send);
}

void Send::start() {
    state = State::active;
    start_in_mode(*this);
}

void send_standard(Send& send) {
    const bool is_eager = goes_eagerly(send.buffer.bytes(), send.mode, send.token);
    if (is_eager && leaves_at_once(send.world_peer, envelope_of(send), send.buffer)) [[likely]]
        complete(send);
    else
        send_the_long_way(send, is_eager);
}

// A message that leaves at once needs no request.
void send_and_wait(const Address& to, const Buffer& data, SendMode mode) {
    const control::Token token =
        control::attached() ? show_blocking_send(to, data, mode) : control::no_token;
    if (to.peer != MPI_PROC_NULL) [[likely]] {
        const bool is_eager = goes_eagerly(data.bytes(), mode, token);
        const Envelope envelope{to.comm->context, to.comm->rank, token, to.tag, ++sends_begun};
        if (!is_eager || !leaves_at_once(to.world_peer(), envelope, data)) [[unlikely]]
            return wait_for_blocking_send(to, data, token, is_eager);
    }
    if (token != control::no_token) [[unlikely]]
        show_end_of_blocking_send(token);
}

void register_send_handlers() {
    transport::register_handler(PacketKind::retraction_answer, on_retraction_answer);
}

} // namespace minimpi::p2p
