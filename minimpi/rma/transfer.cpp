// The steps of a transfer at its origin, and the request that may stand for it.
#include "datatype/description.hpp"
#include "p2p/request.hpp"
#include "rma/direct.hpp"
#include "rma/engine.hpp"
#include "transport/direct_copy.hpp"

#include <algorithm>

namespace minimpi::rma {

struct TransferRequest : Request {
    Transfer* transfer = nullptr; // null once that is over
};

namespace {

// Below this, packets take less time than a system call.
constexpr std::uint64_t process_copy_bytes_min = 16 << 10;
// Beyond this, the bytes come from memory and go there, and packets have no advantage.
constexpr std::uint64_t helped_bytes_max = 2 << 20;

Transfer* transfer_of(const Request& request) {
    return static_cast<const TransferRequest&>(request).transfer;
}

// A late transfer touches the program's buffer at the last moment that the standard allows.
void reveal_transfer(Request& request) {
    Transfer* transfer = transfer_of(request);
    if (transfer && transfer->fetches())
        transfer->land_result();
    else if (transfer)
        transfer->copy_source();
}

constexpr RequestMethods transfer_methods{
    .name_awaited =
        [](const Request& request) {
            if (const Transfer* transfer = transfer_of(request))
                transfer->window->awaits(request.token, transfer->rank);
        },
    .reveal = reveal_transfer,
    .dispose =
        [](Request& request) {
            if (Transfer* transfer = transfer_of(request))
                transfer->request = nullptr;
            release(static_cast<Window*>(request.scope));
        },
};

[[gnu::noinline]] TransferRequest& start_transfer_request(Window& window, control::Token token) {
    auto& request = make_request<TransferRequest>();
    request.methods = &transfer_methods;
    request.scope = &window;
    window.retain();
    start(request);
    request.token = token;
    // After a flush the program knows that it is complete.
    request.undeniable = true;
    return request;
}

void read_transfer(const void* source, std::uint64_t offset, std::span<std::byte> out) {
    const auto& transfer = *static_cast<const Transfer*>(source);
    const std::uint64_t prefix_bytes = transfer.prefix_bytes;
    if (offset < prefix_bytes) {
        const std::size_t piece = std::min(out.size(), prefix_bytes - offset);
        pack(byte_type(), transfer.prefix.data(), offset, out.first(piece));
        out = out.subspan(piece);
        offset = prefix_bytes;
    }
    pack(*transfer.source.type, transfer.source.address, offset - prefix_bytes, out);
}

} // namespace

[[gnu::noinline]] MPI_Request finished_request(Window& window, control::Token token) {
    Request& request = start_transfer_request(window, token);
    complete(request);
    return request.handle();
}

[[gnu::noinline]] Transfer::Transfer(Window& on, const Move& move)
    : Move(move), window(&on), types_in_use{*type, *source.type, *result.type} {
    if (action == Action::compare_and_swap) {
        prefix.resize(sizeof(__int128_t) / sizeof(std::int64_t));
        prefix_bytes = type->size;
        compare = std::memcpy(prefix.data(), compare, prefix_bytes);
    } else if (!type->has(Datatype::predefined) && !on.is_direct()) {
        prefix = datatype::describe(*type);
        prefix_bytes = std::span(prefix).size_bytes();
    }
}

Target& Transfer::target() const {
    return window->targets[rank];
}

[[gnu::noinline, gnu::flatten]] void Transfer::begin(const Begun& begun, MPI_Request* handle) {
    Target& to = target();
    if (handle) {
        request = &start_transfer_request(*window, begun.token);
        request->transfer = this;
        *handle = request->handle();
    }
    if (!begun.is_held)
        return release_to_target();
    // Testing a request must complete it without any synchronisation, so only its result can wait.
    result_lands_late = request && fetches();
    to.held.push_back(*this);
    to.held_accumulates += is_ordered() ? 1 : 0;
    if (result_lands_late)
        stop_holding();
    else if (request)
        complete(*request);
}

[[gnu::noinline]] void Transfer::stop_holding() {
    Target& to = target();
    for (Transfer* next = is_ordered() ? to.held.front() : this; next;) {
        Transfer& transfer = *next;
        next = next == this ? nullptr : List<Transfer>::next(transfer);
        if (&transfer != this && !transfer.is_ordered())
            continue;
        to.held.remove(transfer);
        to.held_accumulates -= transfer.is_ordered() ? 1 : 0;
        transfer.release_to_target();
    }
}

// Puts and gets have no order to keep, and their epoch has begun: so the target need not know.
[[gnu::noinline]] bool Transfer::copy_between_processes() const {
    const Memory& local = fetches() ? result : source;
    const int peer = window->comm->world_rank_of(rank);
    if (is_ordered() || result_lands_late || window->flavor != MPI_WIN_FLAVOR_CREATE ||
        !type->is_contiguous() || !local.type->is_contiguous() ||
        !transport::may_copy_directly(peer) ||
        (local.bytes <= helped_bytes_max && transport::is_near_and_idle(peer)))
        return false;
    std::byte* ours = local.type->first_byte(local.address);
    std::byte* theirs = type->first_byte(Datatype::displaced(window->regions[rank].base, offset));
    return fetches() ? transport::copy_from_peer(peer, theirs, ours, local.bytes)
                     : transport::copy_to_peer(peer, theirs, ours, local.bytes);
}

void Transfer::release_to_target() {
    if (std::max(source.bytes, result.bytes) >= process_copy_bytes_min && copy_between_processes())
        return retire();
    ++target().released;
    target().results_due += fetches() ? 1 : 0;
    target().newest_fetches = fetches();
    // A type's description makes a long packet, which leaves with the next progress.
    const bool is_described = prefix_bytes != 0 && !type->has(Datatype::predefined);
    if (is_described || has_queued_transfers() || !leave())
        enqueue(*this);
}

// Harmless even halfway through sending: the packed bytes stay the same.
void Transfer::copy_source() {
    if (!source_copy.empty())
        return;
    source_copy.resize(source.bytes);
    pack(*source.type, source.address, 0, source_copy);
    source = {&byte_type(), source_copy.data(), source_copy.size()};
}

bool Transfer::leave() {
    if (window->is_direct())
        return apply_directly();
    send();
    return true;
}

[[gnu::noinline]] bool Transfer::apply_directly() {
    Move move = *this;
    if (result_lands_late) {
        result_copy.resize(result.bytes);
        move.result = {&byte_type(), result_copy.data(), result.bytes};
    }
    Target& to = target();
    if (!move_directly(*window, to, move))
        return false;
    to.confirmed = ++to.sent;
    if (fetches())
        after_result();
    else
        retire();
    return true;
}

void Transfer::send() {
    const Header header{
        .action = action,
        .op = static_cast<std::uint8_t>(reinterpret_cast<std::uintptr_t>(op.predefined)),
        .type = type->has(Datatype::predefined) ? type->basic : std::uint16_t{0},
        .amount = result.bytes,
        .offset = offset,
        .prefix_bytes = prefix_bytes};
    const bool is_one_run = prefix_bytes == 0 && source.type->is_contiguous();
    transport::send_borrowed(
        window->comm->world_rank_of(rank), transport::PacketKind::rma,
        addressed(header, *window, rank),
        is_one_run ? transport::Payload{source.type->first_byte(source.address), source.bytes}
                   : transport::Payload{this, prefix_bytes + source.bytes, read_transfer},
        [](void* self) { static_cast<Transfer*>(self)->after_sending(); }, this);
}

void Transfer::after_sending() {
    ordinal = ++target().sent;
    if (fetches())
        target().awaiting_result.push_back(*this);
    else
        retire();
}

void Transfer::receive(std::uint64_t first, std::span<const std::byte> piece, bool is_last) {
    if (result_lands_late)
        result_copy.insert(result_copy.end(), piece.begin(), piece.end());
    else
        unpack(*result.type, result.address, first, piece);
    if (!is_last)
        return;
    target().awaiting_result.remove(*this);
    target().confirmed = std::max(target().confirmed, ordinal);
    after_result();
}

void Transfer::after_result() {
    ++target().results_received;
    if (!result_lands_late)
        return retire();
    target().holding_result.push_back(*this);
    if (request)
        complete(*request);
}

void Transfer::land_result() {
    unpack(*result.type, result.address, 0, result_copy);
    target().holding_result.remove(*this);
    retire();
}

void Transfer::retire() {
    if (request) {
        request->transfer = nullptr;
        if (!request->is_complete())
            complete(*request);
    }
    delete this;
}

} // namespace minimpi::rma
