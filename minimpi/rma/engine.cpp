// The RMA component: it sends queued transfers and dispatches queued arrivals.
#include "rma/engine.hpp"

#include "core/component.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"

#include <algorithm>

namespace minimpi::rma {
namespace {

struct Engine {
    std::vector<Window*> windows; // by slot
    std::vector<std::unique_ptr<Arrival>> incomplete{
        static_cast<std::size_t>(process.size)}; // by source
    List<Transfer> outgoing;
    List<Arrival> arrivals;
};

// Null until the first window, so that other programs pay one load for each progress.
Engine* engine = nullptr;

// A put of a predefined type needs no check and no order, so its pieces go straight to their place.
bool applied_at_once(const transport::Packet& packet) {
    const auto header = packet.header<Header>();
    Window& window = *engine->windows[header.slot];
    if (header.action != Action::put || header.type == 0 || window.flavor == MPI_WIN_FLAVOR_DYNAMIC)
        return false;
    unpack(datatype::predefined_types[header.type - datatype::first_handle],
           Datatype::displaced(window.base, header.offset), packet.offset, packet.payload);
    window.origins[header.sender].applied += packet.is_last() ? 1 : 0;
    return true;
}

void queue_arrival(const transport::Packet& packet) {
    if (applied_at_once(packet))
        return;
    std::unique_ptr<Arrival>& arrival = engine->incomplete[packet.source];
    if (packet.offset == 0) {
        arrival = std::make_unique<Arrival>();
        arrival->header = packet.header<Header>();
        arrival->payload_bytes = packet.total_bytes;
        if (packet.total_bytes != 0)
            arrival->payload = std::make_unique_for_overwrite<std::byte[]>(packet.total_bytes);
    }
    std::ranges::copy(packet.payload, arrival->payload.get() + packet.offset);
    if (packet.is_last())
        engine->arrivals.push_back(*arrival.release());
}

void take_result_packet(const transport::Packet& packet) {
    const auto header = packet.header<Header>();
    Target& target = engine->windows[header.slot]->targets[header.sender];
    target.awaiting_result.front()->receive(packet.offset, packet.payload, packet.is_last());
}

int open_rma() {
    using namespace transport;
    register_handler(PacketKind::rma, queue_arrival, Delivery::in_pieces);
    register_handler(PacketKind::rma_data, take_result_packet, Delivery::in_pieces);
    return MPI_SUCCESS;
}

void close_rma() {
    delete std::exchange(engine, nullptr);
}

} // namespace

std::uint32_t enrol(Window& window) {
    if (!engine)
        engine = new Engine;
    auto slot = std::ranges::find(engine->windows, nullptr);
    if (slot == engine->windows.end())
        slot = engine->windows.insert(slot, nullptr);
    *slot = &window;
    return slot - engine->windows.begin();
}

void withdraw(const Window& window) {
    if (engine)
        std::ranges::replace(engine->windows, &window, nullptr);
}

Header addressed(Header header, const Window& window, int rank) {
    header.sender = window.comm->rank;
    header.slot = window.regions[rank].slot;
    return header;
}

void send_notice(const Window& window, int rank, const Header& header) {
    transport::send(window.comm->world_rank_of(rank), transport::PacketKind::rma,
                    addressed(header, window, rank));
}

void enqueue(Transfer& transfer) {
    engine->outgoing.push_back(transfer);
    wake_local_threads();
}

// Each item leaves its queue before it is handled, because a handler may re-enter this function.
bool progress() {
    if (!engine || (engine->outgoing.empty() && engine->arrivals.empty())) [[likely]]
        return false;
    while (Transfer* transfer = engine->outgoing.front()) {
        engine->outgoing.remove(*transfer);
        transfer->send();
    }
    while (!engine->arrivals.empty()) {
        const std::unique_ptr<Arrival> arrival(engine->arrivals.front());
        engine->arrivals.remove(*arrival);
        dispatch(*engine->windows[arrival->header.slot], *arrival);
    }
    return true;
}

} // namespace minimpi::rma

namespace minimpi {
extern const Component rma_component{"rma", "messages", rma::open_rma, rma::close_rma,
                                     rma::progress};
}
