// The receiver's half of the protocol.
#include "control/offer.hpp"
#include "core/copy.hpp"
#include "core/process.hpp"
#include "p2p/queues.hpp"

#include <algorithm>

namespace minimpi::p2p {
namespace {

using control::ChoiceKind;
using transport::PacketKind;

// Where the pieces of a sender's current eager message go: to the receive that its first piece
// matched, or else into a message, which takes part in matching once it is whole.
struct Destination {
    Receive* receive = nullptr;
    Message* message = nullptr;
};
Destination* destinations = nullptr; // by sender

void land_late_bytes(Request& request) {
    auto& receive = static_cast<Receive&>(request);
    if (receive.late_bytes) {
        receive.buffer.write(0, {receive.late_bytes, receive.outcome.bytes});
        delete[] std::exchange(receive.late_bytes, nullptr);
    }
}

[[gnu::cold, gnu::noinline]] void show_receive(Receive& receive) {
    if (!receive.show(control::Operation::Kind::receive))
        return;
    receive.lands_late = receive.origin == Origin::request && receive.buffer.bytes() > 0 &&
                         control::ask(ChoiceKind::receive_lands_late, receive.token, false);
    if (receive.lands_late)
        receive.methods = &late_receive_methods;
    check::on<check::receive_started>(receive);
}

void begin_receive(Receive& receive) {
    if (control::attached())
        show_receive(receive);
    if (receive.address.peer == MPI_PROC_NULL) [[unlikely]]
        receive.complete_without_peer();
    else if (receive.probed) [[unlikely]]
        accept_and_free(receive, *std::exchange(receive.probed, nullptr));
    else
        post(receive);
}

[[gnu::flatten]] void start_receive(Request& request) {
    auto& receive = static_cast<Receive&>(request);
    receive.world_peer = receive.address.world_peer();
    begin_receive(receive);
}

void cancel_receive(Request& request) {
    auto& receive = static_cast<Receive&>(request);
    const auto is_matched = [&] { return receive.posted_as == 0; };
    if (!is_matched() && !control::ask(ChoiceKind::cancel_wins, receive.token, true))
        control::let_others_run(is_matched, [&] { name_awaited(receive); });
    if (is_matched())
        return;
    withdraw(receive);
    receive.outcome.cancelled = true;
    receive.undeniable = true;
    complete(receive);
}

void dispose_late_receive(Request& request) {
    land_late_bytes(request);
    dispose_transfer(request);
}

// Returns as many of the message's bytes as the receive has room for.
std::uint64_t note_match(Receive& receive, const Arrival& arrival) {
    if (control::attached())
        check::shielded<check::message_accepted>(receive, Arrival(arrival));
    const std::uint64_t bytes = std::min(arrival.bytes, receive.buffer.bytes());
    receive.outcome = {bytes, arrival.envelope.source, arrival.envelope.tag,
                       bytes < arrival.bytes ? MPI_ERR_TRUNCATE : MPI_SUCCESS};
    receive.world_peer = arrival.sender;
    if (receive.lands_late) [[unlikely]]
        receive.late_bytes = new std::byte[bytes];
    return bytes;
}

[[gnu::noinline]] void on_eager_piece(const transport::Packet& packet) {
    if (!destinations)
        destinations = new Destination[process.size];
    auto& [receive, message] = destinations[packet.source];
    if (packet.offset == 0) {
        const Arrival arrival = eager_arrival(packet);
        receive = take_receive_for(arrival);
        if (receive)
            note_match(*receive, arrival);
        else
            message = &make_message(arrival);
    }
    if (message)
        copy_bytes(message->room() + packet.offset, packet.payload.data(), packet.payload.size());
    else if (const std::uint64_t room = receive->outcome.bytes; packet.offset < room)
        land(*receive, packet.offset,
             packet.payload.first(
                 std::min<std::uint64_t>(packet.payload.size(), room - packet.offset)));
    if (!packet.is_last())
        return;
    if (!message)
        return complete(*receive);
    Message& whole = *std::exchange(message, nullptr);
    if (Receive* posted_since = take_receive_for(whole))
        accept_and_free(*posted_since, whole);
    else
        queue_message(whole);
}

[[gnu::noinline, gnu::flatten]] void keep_eager_message(const transport::Packet& packet) {
    Message& message = make_message(eager_arrival(packet));
    copy_bytes(message.room(), packet.payload.data(), packet.payload.size());
    queue_message(message);
}

[[gnu::flatten]] void on_eager_message(const transport::Packet& packet) {
    if (packet.payload.size() != packet.total_bytes) [[unlikely]]
        return on_eager_piece(packet);
    const Arrival arrival = eager_arrival(packet);
    if (Receive* receive = take_receive_for(arrival)) [[likely]]
        accept(*receive, arrival);
    else
        keep_eager_message(packet);
}

void on_ready_to_send(const transport::Packet& packet) {
    const Arrival arrival{packet.header<Proposal>(), packet.source};
    if (Receive* receive = take_receive_for(arrival))
        accept(*receive, arrival);
    else
        queue_message(make_message(arrival));
}

void on_retract_message(const transport::Packet& packet) {
    transport::send(packet.source, PacketKind::retraction_answer,
                    retract(packet.source, packet.header<Proposal>()));
}

} // namespace

const RequestMethods receive_methods{start_receive, cancel_receive, name_transfer_peer, nullptr,
                                     dispose_transfer};
const RequestMethods late_receive_methods{start_receive, cancel_receive, name_transfer_peer,
                                          land_late_bytes, dispose_late_receive};

void land(Receive& receive, std::uint64_t offset, std::span<const std::byte> bytes) {
    if (receive.late_bytes) [[unlikely]]
        copy_bytes(receive.late_bytes + offset, bytes.data(), bytes.size());
    else
        receive.buffer.write(offset, bytes);
}

void Receive::start() {
    state = State::active;
    begin_receive(*this);
}

void accept(Receive& receive, const Arrival& arrival) {
    const std::uint64_t bytes = note_match(receive, arrival);
    if (arrival.send)
        return answer_proposal(receive, arrival);
    land(receive, 0, {arrival.source, bytes});
    complete(receive);
}

void drop_unfinished_messages() {
    for (int sender = 0; destinations && sender < process.size; ++sender)
        if (Message* message = destinations[sender].message)
            free_message(*message);
    delete[] std::exchange(destinations, nullptr);
}

void register_receive_handlers() {
    transport::register_handler(PacketKind::eager_message, on_eager_message);
    transport::register_handler(PacketKind::ready_to_send, on_ready_to_send);
    transport::register_handler(PacketKind::retract_message, on_retract_message);
}

} // namespace minimpi::p2p
