// The RMA component: it sends queued transfers and dispatches queued arrivals.
#include "rma/engine.hpp"

#include "core/component.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"

#include <algorithm>
#include <memory>

namespace minimpi::rma {
namespace {

// A whole packet, kept until progress dispatches it.
struct StoredArrival : Arrival {
    Link<StoredArrival> link;
    std::unique_ptr<std::byte[]> storage;
};

struct Engine {
    std::vector<Window*> windows; // by slot
    std::vector<std::unique_ptr<StoredArrival>> incomplete{
        static_cast<std::size_t>(process.size)}; // by source
    List<Transfer> outgoing;
    List<StoredArrival> arrivals;
};

// Null until the first window, so that other programs pay one load for each progress.
Engine* engine = nullptr;

// Pieces end between the elements of any predefined type that has no gaps.
bool can_apply_in_pieces(const Window& window, const Header& header) {
    return (header.action == Action::put || header.action == Action::accumulate) &&
           window.flavor != MPI_WIN_FLAVOR_DYNAMIC &&
           datatype::predefined_types[header.type - datatype::first_handle].is_contiguous();
}

// A handler may neither wait nor throw, as the rebuilding of a datatype can.
bool can_dispatch_at_once(const Window& window, const Header& header, bool is_whole) {
    if (!engine->arrivals.empty())
        return false;
    if (header.action > Action::compare_and_swap)
        return !has_to_wait(window, header);
    return header.type != 0 && (is_whole || can_apply_in_pieces(window, header));
}

[[gnu::noinline]] void store_piece(const transport::Packet& packet) {
    std::unique_ptr<StoredArrival>& arrival = engine->incomplete[packet.source];
    if (packet.offset == 0) {
        arrival = std::make_unique<StoredArrival>();
        arrival->header = packet.header<Header>();
        if (packet.total_bytes != 0)
            arrival->storage = std::make_unique_for_overwrite<std::byte[]>(packet.total_bytes);
        arrival->payload = {arrival->storage.get(), packet.total_bytes};
    }
    unpack(byte_type(), arrival->storage.get(), packet.offset, packet.payload);
    if (packet.is_last())
        engine->arrivals.push_back(*arrival.release());
}

// Later pieces go the way of the first.
void take_request_packet(const transport::Packet& packet) {
    Arrival arrival{packet.header<Header>(), packet.payload, packet.is_last()};
    Window& window = *engine->windows[arrival.header.slot];
    if (packet.offset == 0 ? !can_dispatch_at_once(window, arrival.header, arrival.is_last)
                           : engine->incomplete[packet.source] != nullptr)
        return store_piece(packet);
    arrival.header.offset += static_cast<std::int64_t>(packet.offset);
    dispatch(window, arrival);
}

void take_result_packet(const transport::Packet& packet) {
    const auto header = packet.header<Header>();
    Target& target = engine->windows[header.slot]->targets[header.sender];
    target.awaiting_result.front()->receive(packet.offset, packet.payload, packet.is_last());
    if (target.awaiting_result.empty())
        transport::end_poll_early();
}

int open_rma() {
    using namespace transport;
    register_handler(PacketKind::rma, take_request_packet);
    register_handler(PacketKind::rma_data, take_result_packet);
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

bool has_queued_transfers() {
    return !engine->outgoing.empty();
}

// Each arrival leaves its queue before it is handled, because a handler may re-enter this function.
bool progress() {
    if (!engine || (engine->outgoing.empty() && engine->arrivals.empty())) [[likely]]
        return false;
    bool worked = !engine->arrivals.empty();
    while (Transfer* transfer = engine->outgoing.front()) {
        engine->outgoing.remove(*transfer);
        if (!transfer->leave()) {
            engine->outgoing.push_front(*transfer);
            break;
        }
        worked = true;
    }
    while (!engine->arrivals.empty()) {
        const std::unique_ptr<StoredArrival> arrival(engine->arrivals.front());
        engine->arrivals.remove(*arrival);
        dispatch(*engine->windows[arrival->header.slot], *arrival);
    }
    return worked;
}

} // namespace minimpi::rma

namespace minimpi {
extern const Component rma_component{"rma", "messages", rma::open_rma, rma::close_rma,
                                     rma::progress};
}
