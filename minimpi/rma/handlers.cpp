// What a rank does with each packet of the RMA protocol.
#include "core/progress.hpp"
#include "datatype/description.hpp"
#include "datatype/operation.hpp"
#include "rma/engine.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace minimpi::rma {
namespace {

// The part of the window that a transfer names.
struct Place {
    TypeRef type;
    std::byte* address;
};

Place place_of(const Window& window, const Arrival& arrival) {
    const Header& header = arrival.header;
    return {header.type == 0 ? datatype::rebuild(arrival.prefix())
                             : datatype::predefined_types[header.type - datatype::first_handle],
            Datatype::displaced(window.base, header.offset)};
}

// The transport copies what cannot leave at once, so later transfers do not change the result.
void send_result(const Window& window, const Header& request, const Place& place) {
    const auto read = [](const void* source, std::uint64_t offset, std::span<std::byte> out) {
        const auto& from = *static_cast<const Place*>(source);
        pack(*from.type, from.address, offset, out);
    };
    transport::send(window.comm->world_rank_of(request.sender), transport::PacketKind::rma_data,
                    addressed({.action = Action::result}, window, request.sender),
                    {&place, request.amount, read});
}

void handle_put(const Window& window, const Arrival& arrival) {
    const Place place = place_of(window, arrival);
    unpack(*place.type, place.address, 0, arrival.data());
}

void handle_get(const Window& window, const Arrival& arrival) {
    send_result(window, arrival.header, place_of(window, arrival));
}

// The updates are atomic for each element, because they run under the global lock.
void accumulate_arrival(const Arrival& arrival, const Place& place) {
    const auto op = reinterpret_cast<MPI_Op>(std::uintptr_t{arrival.header.op});
    accumulate_typed(accumulation_from(op, *place.type), byte_type(), arrival.data().data(),
                     *place.type, place.address, arrival.data().size());
}

void compare_and_swap_arrival(const Arrival& arrival, const Place& place) {
    if (std::memcmp(place.address, arrival.prefix().data(), arrival.prefix().size()) == 0)
        unpack(*place.type, place.address, 0, arrival.data());
}

// The result also ends the origin's flush, so it may leave only after the update.
void fetch_and_update(const Window& window, const Arrival& arrival,
                      void (*update)(const Arrival&, const Place&)) {
    const Place place = place_of(window, arrival);
    std::array<std::byte, 64> few;
    std::vector<std::byte> many(arrival.header.amount > few.size() ? arrival.header.amount : 0);
    const std::span old(many.empty() ? few.data() : many.data(), arrival.header.amount);
    pack(*place.type, place.address, 0, old);
    update(arrival, place);
    send_result(window, arrival.header, {byte_type(), old.data()});
}

bool refuse_if_unattached(const Window& window, const Arrival& arrival) {
    const Header& header = arrival.header;
    if (window.flavor != MPI_WIN_FLAVOR_DYNAMIC || header.action > Action::compare_and_swap)
        return false;
    const Place place = place_of(window, arrival);
    const auto bytes = static_cast<std::int64_t>(std::max(header.amount, arrival.data().size()));
    if (window.attachments.hold(*place.type, place.address, (bytes - 1) / place.type->size + 1))
        return false;
    send_notice(window, header.sender, {.action = Action::refusal});
    if (header.amount != 0)
        send_result(window, {.sender = header.sender}, place);
    return true;
}

void grant_waiting_claims(Window& window) {
    Lock& lock = window.lock;
    auto claim = lock.waiting.begin();
    for (; claim != lock.waiting.end(); ++claim) {
        if (lock.holders > 0 && (lock.exclusive || claim->exclusive))
            break;
        ++lock.holders;
        lock.exclusive = claim->exclusive;
        send_notice(window, claim->rank, {.action = Action::grant});
    }
    lock.waiting.erase(lock.waiting.begin(), claim);
}

void handle_lock(Window& window, const Header& request) {
    window.lock.waiting.push_back({request.sender, request.action == Action::lock_exclusive});
    grant_waiting_claims(window);
}

// Waiting inside progress cannot deadlock. The counted transfers need no lock and no reply: they
// leave with any progress at their origin, which is waiting for the acknowledgement, and are
// applied by any progress here, however deeply either is nested. So the innermost wait always ends.
// The window outlives it, because the origin cannot reach MPI_Win_free before that.
void await_transfers(const Window& window, const Header& request) {
    if (has_to_wait(window, request))
        wait_until([&] { return !has_to_wait(window, request); },
                   [&] { window.awaits(control::no_token, request.sender); });
}

void acknowledge(const Window& window, Header request) {
    request.action = Action::acknowledge;
    if (request.ticket != 0)
        send_notice(window, request.sender, request);
}

void handle_flush(Window& window, const Header& request) {
    await_transfers(window, request);
    if (request.action == Action::complete)
        window.origins[request.sender].exposed = false;
    acknowledge(window, request);
}

void handle_unlock(Window& window, const Header& request) {
    await_transfers(window, request);
    --window.lock.holders;
    grant_waiting_claims(window);
    acknowledge(window, request);
}

void handle_acknowledgement(Target& target, const Header& header) {
    target.confirmed = std::max(target.confirmed, header.amount);
    std::erase(target.open_tickets, header.ticket);
    transport::end_poll_early();
}

} // namespace

bool has_to_wait(const Window& window, const Header& header) {
    return header.action >= Action::flush && header.action <= Action::complete &&
           window.origins[header.sender].applied < header.amount;
}

void dispatch(Window& window, const Arrival& arrival) {
    const Header& header = arrival.header;
    Target& sender = window.targets[header.sender];
    if (refuse_if_unattached(window, arrival)) {
        ++window.origins[header.sender].applied;
        return;
    }
    switch (header.action) {
    case Action::put: handle_put(window, arrival); break;
    case Action::get: handle_get(window, arrival); break;
    case Action::accumulate: accumulate_arrival(arrival, place_of(window, arrival)); break;
    case Action::get_accumulate: fetch_and_update(window, arrival, accumulate_arrival); break;
    case Action::compare_and_swap:
        fetch_and_update(window, arrival, compare_and_swap_arrival);
        break;
    case Action::flush:
    case Action::complete: handle_flush(window, header); return;
    case Action::unlock: handle_unlock(window, header); return;
    case Action::acknowledge: handle_acknowledgement(sender, header); return;
    case Action::lock_shared:
    case Action::lock_exclusive: handle_lock(window, header); return;
    case Action::grant: sender.granted = true; return;
    case Action::post: ++sender.posts; return;
    case Action::refusal: window.refusal = window.refusal.value_or(header); return;
    case Action::result: fatal(MPI_ERR_INTERN, "a result arrived as a request");
    }
    window.origins[header.sender].applied += arrival.is_last ? 1 : 0;
}

} // namespace minimpi::rma
