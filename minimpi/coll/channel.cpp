// Sends, matches and lands the messages inside collectives.
#include "coll/channel.hpp"

#include "core/process.hpp"
#include "transport/transport.hpp"

#include <algorithm>
#include <memory>

namespace minimpi::coll {
namespace {

using transport::Packet;
using transport::PacketKind;

// Takes longer to copy than a clearance takes to come back.
constexpr std::uint64_t opening_bytes = 32 << 10;
static_assert(opening_bytes % transport::piece_unit_bytes == 0);

struct Label {
    Context context;
    std::uint32_t tag;
    std::uint32_t is_long; // then the header is a whole Opening

    bool is_for(const Traffic& traffic) const {
        return context == traffic.context && tag == traffic.tag;
    }
};

// Steps travel as addresses that only their own rank uses.
struct Opening {
    Label label;
    std::uint64_t bytes; // of the whole message
    Step* send;
};

struct Pairing {
    Step* send;
    Step* receive;
};

// A message that came before its receive. Its bytes follow it in memory.
struct Early {
    Opening opening;
    std::uint64_t bytes_arrived;
    Link<Early> link;

    std::byte* data() { return reinterpret_cast<std::byte*>(this + 1); }
};

struct Inlet {
    List<Step> receives;
    List<Early> early;
    // One of the two takes the next piece of a packet.
    Step* landing = nullptr;
    Early* filling = nullptr;
};

Inlet* inlets = nullptr; // by world rank

void set_off(Step& step, Traffic& traffic) {
    step.traffic = &traffic;
    ++traffic.in_flight;
}

void finish_message(void* step) {
    --std::exchange(static_cast<Step*>(step)->traffic, nullptr)->in_flight;
}

template <std::uint64_t first>
transport::Payload payload_of(const Step& send, std::uint64_t bytes) {
    if (send.from.type->is_contiguous()) [[likely]]
        return {send.from.type->first_byte(send.from.base) + first, bytes};
    return {&send.from, bytes,
            [](const void* from, std::uint64_t offset, std::span<std::byte> out) {
                const Block& block = *static_cast<const Block*>(from);
                pack(*block.type, block.base, first + offset, out);
            }};
}

// Drops what there is no room for. A piece never ends inside an element that a kernel takes.
void land_piece(const Step& receive, std::uint64_t offset, std::span<const std::byte> piece) {
    const std::uint64_t bytes =
        std::min(piece.size(), receive.bytes - std::min(offset, receive.bytes));
    const Datatype& type = *receive.to.type;
    if (receive.result == Step::Result::message)
        return unpack(type, receive.to.base, offset, piece.first(bytes));
    const std::byte* own = type.first_byte(receive.from.base) + offset;
    const bool own_is_left = receive.result == Step::Result::from_op_message;
    receive.traffic->kernel(own_is_left ? own : piece.data(), own_is_left ? piece.data() : own,
                            type.first_byte(receive.to.base) + offset, bytes);
}

// After an error the message is still taken whole, so that its sender is not left waiting.
void accept_opening(Step& receive, const Opening& opening) {
    Traffic& traffic = *receive.traffic;
    if (opening.bytes > receive.bytes && traffic.outcome.error == MPI_SUCCESS) [[unlikely]]
        traffic.outcome = {receive.bytes, receive.peer, static_cast<int>(traffic.tag),
                           MPI_ERR_TRUNCATE};
    if (opening.send) [[unlikely]]
        transport::send(receive.world_peer, PacketKind::collective_clearance,
                        Pairing{opening.send, &receive});
}

[[gnu::noinline]] void keep_early(Inlet& inlet, const Packet& packet, const Opening& opening) {
    if (packet.offset == 0) {
        inlet.landing = nullptr;
        inlet.filling = new (operator new(sizeof(Early) + packet.total_bytes)) Early{opening};
        inlet.early.push_back(*inlet.filling);
    }
    std::ranges::copy(packet.payload, inlet.filling->data() + packet.offset);
    inlet.filling->bytes_arrived += packet.payload.size();
    if (packet.is_last())
        inlet.filling = nullptr;
}

[[gnu::noinline]] bool take_early(Inlet& inlet, Step& receive) {
    Early* early = inlet.early.front();
    while (early && !early->opening.label.is_for(*receive.traffic))
        early = early->link.next;
    if (!early)
        return false;
    inlet.early.remove(*early);
    accept_opening(receive, early->opening);
    land_piece(receive, 0, {early->data(), early->bytes_arrived});
    if (early == inlet.filling) {
        inlet.filling = nullptr;
        inlet.landing = &receive;
    } else if (!early->opening.send) {
        finish_message(&receive);
    }
    operator delete(early);
    return true;
}

Step* take_receive(Inlet& inlet, const Opening& opening) {
    Step* receive = inlet.receives.front();
    while (receive && !opening.label.is_for(*receive->traffic))
        receive = receive->link.next;
    if (receive) {
        inlet.receives.remove(*receive);
        accept_opening(*receive, opening);
    }
    return receive;
}

[[gnu::flatten]] void on_collective_message(const Packet& packet) {
    Inlet& inlet = inlets[packet.source];
    const auto label = packet.header<Label>();
    const Opening opening =
        label.is_long ? packet.header<Opening>() : Opening{label, packet.total_bytes, nullptr};
    Step* const receive = packet.offset == 0 ? take_receive(inlet, opening) : inlet.landing;
    if (!receive)
        return keep_early(inlet, packet, opening);
    land_piece(*receive, packet.offset, packet.payload);
    if (!packet.is_last())
        inlet.landing = receive;
    else if (!label.is_long)
        finish_message(receive);
}

void on_collective_clearance(const Packet& packet) {
    const auto pairing = packet.header<Pairing>();
    Step& send = *pairing.send;
    transport::send_borrowed(packet.source, PacketKind::collective_rest, pairing,
                             payload_of<opening_bytes>(send, send.bytes - opening_bytes),
                             finish_message, &send);
}

void on_collective_rest(const Packet& packet) {
    Step& receive = *packet.header<Pairing>().receive;
    land_piece(receive, opening_bytes + packet.offset, packet.payload);
    if (packet.is_last())
        finish_message(&receive);
}

} // namespace

void start_send(Step& step, Traffic& traffic) {
    const Label label{traffic.context, traffic.tag, step.bytes > opening_bytes};
    const transport::Payload payload = payload_of<0>(step, std::min(step.bytes, opening_bytes));
    set_off(step, traffic);
    if (label.is_long)
        transport::send_borrowed(
            step.world_peer, PacketKind::collective, Opening{label, step.bytes, &step}, payload,
            [](void*) {}, nullptr);
    else
        transport::send_borrowed(step.world_peer, PacketKind::collective, label, payload,
                                 finish_message, &step);
}

void start_receive(Step& step, Traffic& traffic) {
    Inlet& inlet = inlets[step.world_peer];
    set_off(step, traffic);
    if (inlet.early.empty() || !take_early(inlet, step))
        inlet.receives.push_back(step);
}

void open_channel() {
    using namespace transport;
    inlets = new Inlet[process.size];
    register_handler(PacketKind::collective, on_collective_message, Delivery::in_pieces);
    register_handler(PacketKind::collective_clearance, on_collective_clearance);
    register_handler(PacketKind::collective_rest, on_collective_rest, Delivery::in_pieces);
}

void close_channel() {
    for (int source = 0; inlets && source < process.size; ++source)
        inlets[source].early.for_each([](Early& early) { operator delete(&early); });
    delete[] std::exchange(inlets, nullptr);
}

} // namespace minimpi::coll
