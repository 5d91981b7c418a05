// Sends, matches and lands the messages inside collectives.
#include "coll/channel.hpp"

#include "core/copy.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"
#include "p2p/internal.hpp"
#include "transport/transport.hpp"

#include <algorithm>
#include <memory>

namespace minimpi::coll {
namespace {

using transport::Packet;
using transport::PacketKind;

// A message beyond this is long. It takes longer to copy than a clearance takes to come back.
constexpr std::uint64_t opening_bytes = 16 << 10;
static_assert(opening_bytes % transport::piece_unit_bytes == 0);

// The header of the last two is a whole Opening.
enum class Form : std::uint32_t { whole, opening, carried };

struct Label {
    Context context;
    std::uint32_t tag;
    Form form;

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

// What lies behind the packet may be for the next round, and can wait in its ring without a copy.
void finish_receive(Step& receive) {
    if (receive.traffic->in_flight == 1)
        transport::end_poll_early();
    finish_message(&receive);
}

transport::Payload payload_of(const Step& send, std::uint64_t first, std::uint64_t bytes) {
    if (send.from.type->is_contiguous()) [[likely]]
        return {send.from.type->first_byte(send.from.base), bytes, nullptr, first};
    return {&send.from, bytes,
            [](const void* from, std::uint64_t offset, std::span<std::byte> out) {
                const Block& block = *static_cast<const Block*>(from);
                pack(*block.type, block.base, offset, out);
            },
            first};
}

// Drops what there is no room for. A piece never ends inside an element that a kernel takes.
void land_piece(const Step& receive, std::uint64_t offset, std::span<const std::byte> piece) {
    const std::uint64_t bytes =
        std::min(piece.size(), receive.bytes - std::min(offset, receive.bytes));
    const Datatype& type = *receive.to.type;
    if (receive.result == Step::Result::message && type.is_contiguous())
        return copy_bytes(type.first_byte(receive.to.base) + offset, piece.data(), bytes);
    if (receive.result == Step::Result::message)
        return unpack(type, receive.to.base, offset, piece.first(bytes));
    const std::byte* own = type.first_byte(receive.from.base) + offset;
    const bool own_is_left = receive.result == Step::Result::from_op_message;
    receive.traffic->kernel(own_is_left ? own : piece.data(), own_is_left ? piece.data() : own,
                            type.first_byte(receive.to.base) + offset, bytes);
}

[[gnu::noinline]] void hand_to_carrier(Step& step) {
    Traffic& traffic = *step.traffic;
    const bool sends = step.kind == Step::Kind::send;
    const Block& block = sends ? step.from : step.to;
    step.carrier = &(sends ? p2p::send_internal : p2p::receive_internal)(
        *traffic.comm, step.peer, static_cast<int>(traffic.tag % collective_tags),
        {block.base, block.count, *block.type}, control::no_token);
    traffic.carried.push_back(step);
    --traffic.in_flight;
}

[[gnu::noinline]] void answer_opening(Step& receive, Form form, Step* send) {
    if (form == Form::carried)
        return hand_to_carrier(receive);
    transport::send(receive.world_peer, PacketKind::collective_clearance, Pairing{send, &receive});
}

// After an error the message is still taken whole, so that its sender is not left waiting.
void accept_opening(Step& receive, const Opening& opening) {
    Traffic& traffic = *receive.traffic;
    if (opening.bytes > receive.bytes && traffic.outcome.error == MPI_SUCCESS) [[unlikely]]
        traffic.outcome = {receive.bytes, receive.peer, static_cast<int>(traffic.tag),
                           MPI_ERR_TRUNCATE};
    if (opening.label.form != Form::whole) [[unlikely]]
        answer_opening(receive, opening.label.form, opening.send);
}

Opening opening_of(const Packet& packet) {
    const auto label = packet.header<Label>();
    return label.form == Form::whole ? Opening{label, packet.total_bytes, nullptr}
                                     : packet.header<Opening>();
}

[[gnu::noinline]] void keep_early(Inlet& inlet, const Packet& packet) {
    if (packet.offset == 0) {
        inlet.landing = nullptr;
        inlet.filling =
            new (operator new(sizeof(Early) + packet.total_bytes)) Early{opening_of(packet)};
        inlet.early.push_back(*inlet.filling);
    }
    unpack(byte_type(), inlet.filling->data(), packet.offset, packet.payload);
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
    } else if (early->opening.label.form == Form::whole) {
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
    const Opening opening = opening_of(packet);
    Step* const receive = packet.offset == 0 ? take_receive(inlet, opening) : inlet.landing;
    if (!receive)
        return keep_early(inlet, packet);
    land_piece(*receive, packet.offset, packet.payload);
    if (!packet.is_last()) [[unlikely]]
        inlet.landing = receive;
    else if (opening.label.form == Form::whole)
        finish_receive(*receive);
}

void on_collective_clearance(const Packet& packet) {
    const auto pairing = packet.header<Pairing>();
    Step& send = *pairing.send;
    transport::send_borrowed(packet.source, PacketKind::collective_rest, pairing,
                             payload_of(send, opening_bytes, send.bytes - opening_bytes),
                             finish_message, &send);
}

void on_collective_rest(const Packet& packet) {
    Step& receive = *packet.header<Pairing>().receive;
    land_piece(receive, opening_bytes + packet.offset, packet.payload);
    if (packet.is_last())
        finish_receive(receive);
}

[[gnu::noinline]] void send_at_length(Step& step, Traffic& traffic) {
    const Form long_form = traffic.kernel ? Form::opening : Form::carried;
    const Form form = step.bytes > opening_bytes ? long_form : Form::whole;
    const Opening opening{{traffic.context, traffic.tag, form}, step.bytes, &step};
    set_off(step, traffic);
    if (form == Form::whole) {
        transport::send_borrowed(step.world_peer, PacketKind::collective, opening.label,
                                 payload_of(step, 0, step.bytes), finish_message, &step);
    } else if (form == Form::opening) {
        transport::send_borrowed(
            step.world_peer, PacketKind::collective, opening, payload_of(step, 0, opening_bytes),
            [](void*) {}, nullptr);
    } else {
        transport::send(step.world_peer, PacketKind::collective, opening);
        hand_to_carrier(step);
    }
}

} // namespace

[[gnu::noinline]] bool Traffic::carriers_are_complete() const {
    for (const Step* step = carried.front(); step; step = step->link.next)
        if (!step->carrier->is_complete())
            return false;
    return true;
}

[[gnu::noinline]] void Traffic::free_carriers() {
    std::exchange(carried, {}).for_each([](Step& step) {
        free_request(*std::exchange(step.carrier, nullptr));
        step.traffic = nullptr;
    });
}

void start_send(Step& step, Traffic& traffic) {
    if (!transport::try_send(step.world_peer, PacketKind::collective,
                             Label{traffic.context, traffic.tag, Form::whole},
                             payload_of(step, 0, step.bytes)))
        send_at_length(step, traffic);
}

void start_receive(Step& step, Traffic& traffic) {
    Inlet& inlet = inlets[step.world_peer];
    set_off(step, traffic);
    if (inlet.early.empty() || !take_early(inlet, step))
        inlet.receives.push_back(step);
}

bool take_next_message() {
    const auto packet = transport::peek_packet(PacketKind::collective, peeks_before_waiting());
    if (!packet)
        return false;
    on_collective_message(*packet);
    transport::pop_packet();
    wake_local_threads();
    return true;
}

void open_channel() {
    using namespace transport;
    inlets = new Inlet[process.size];
    register_handler(PacketKind::collective, on_collective_message);
    register_handler(PacketKind::collective_clearance, on_collective_clearance);
    register_handler(PacketKind::collective_rest, on_collective_rest);
}

void close_channel() {
    for (int source = 0; inlets && source < process.size; ++source)
        inlets[source].early.for_each([](Early& early) { operator delete(&early); });
    delete[] std::exchange(inlets, nullptr);
}

} // namespace minimpi::coll
