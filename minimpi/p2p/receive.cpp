// The receiver's half of the protocol.
#include "control/offer.hpp"
#include "p2p/matching.hpp"

#include <algorithm>

namespace minimpi::p2p {
namespace {

using control::ChoiceKind;
using transport::PacketKind;

void land(Receive& receive, std::uint64_t offset, std::span<const std::byte> bytes) {
    if (receive.late_bytes) [[unlikely]]
        std::copy(bytes.begin(), bytes.end(), receive.late_bytes + offset);
    else
        receive.buffer.write(offset, bytes);
}

void land_late_bytes(Request& request) {
    auto& receive = static_cast<Receive&>(request);
    if (receive.late_bytes) [[unlikely]] {
        receive.buffer.write(0, {receive.late_bytes, receive.outcome.bytes});
        delete[] std::exchange(receive.late_bytes, nullptr);
    }
}

void start_receive(Request& request) {
    auto& receive = static_cast<Receive&>(request);
    if (!receive.begin(control::Operation::Kind::receive))
        return;
    receive.lands_late = receive.origin == Origin::request && receive.buffer.bytes() > 0 &&
                         control::ask(ChoiceKind::receive_lands_late, receive.token, false);
    receive.world_peer = receive.address.world_peer();
    check::on<check::receive_started>(receive);
    if (receive.probed)
        accept_and_free(receive, *std::exchange(receive.probed, nullptr));
    else
        post(receive);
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

void dispose_receive(Request& request) {
    land_late_bytes(request);
    dispose_transfer(request);
}

void on_eager_message(const transport::Packet& packet) {
    arrive({{packet.header<Envelope>(), packet.payload.size(), nullptr},
            packet.source,
            packet.payload.data()});
}

void on_ready_to_send(const transport::Packet& packet) {
    arrive({packet.header<Proposal>(), packet.source, nullptr});
}

void on_message_data(const transport::Packet& packet) {
    Receive& receive = *packet.header<Clearance>().receive;
    land(receive, packet.offset, packet.payload);
    if (packet.is_last())
        complete(receive);
}

void on_retract_message(const transport::Packet& packet) {
    transport::send(packet.source, PacketKind::retraction_answer,
                    retract(packet.source, packet.header<Proposal>()));
}

} // namespace

const RequestMethods receive_methods{start_receive, cancel_receive, name_transfer_peer,
                                     land_late_bytes, dispose_receive};

void accept(Receive& receive, const Arrival& arrival) {
    check::on<check::message_accepted>(receive, arrival);
    const std::uint64_t bytes = std::min(arrival.bytes, receive.buffer.bytes());
    receive.outcome = {bytes, arrival.envelope.source, arrival.envelope.tag,
                       bytes < arrival.bytes ? MPI_ERR_TRUNCATE : MPI_SUCCESS};
    receive.world_peer = arrival.sender;
    if (receive.lands_late) [[unlikely]]
        receive.late_bytes = new std::byte[bytes];
    if (arrival.send)
        return transport::send(arrival.sender, PacketKind::clear_to_send,
                               Clearance{arrival.send, &receive, bytes});
    land(receive, 0, {arrival.payload, bytes});
    complete(receive);
}

void register_receive_handlers() {
    transport::register_handler(PacketKind::eager_message, on_eager_message);
    transport::register_handler(PacketKind::ready_to_send, on_ready_to_send);
    transport::register_handler(PacketKind::message_data, on_message_data,
                                transport::Delivery::in_pieces);
    transport::register_handler(PacketKind::retract_message, on_retract_message);
}

} // namespace minimpi::p2p
