// The steps of a transfer at its origin, and the request that may stand for it.
#include "p2p/request.hpp"
#include "rma/engine.hpp"

#include <algorithm>

namespace minimpi::rma {

struct TransferRequest : Request {
    Transfer* transfer = nullptr; // null once that is over
};

namespace {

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

TransferRequest& start_transfer_request(Window& window) {
    auto& request = make_request<TransferRequest>();
    request.methods = &transfer_methods;
    request.scope = &window;
    window.retain();
    start(request);
    // After a flush the program knows that it is complete.
    request.undeniable = true;
    return request;
}

void read_transfer(const void* source, std::uint64_t offset, std::span<std::byte> out) {
    const auto& transfer = *static_cast<const Transfer*>(source);
    const std::uint64_t prefix_bytes = transfer.header.prefix_bytes;
    if (offset < prefix_bytes) {
        const std::size_t piece = std::min(out.size(), prefix_bytes - offset);
        pack(byte_type(), transfer.prefix.data(), offset, out.first(piece));
        out = out.subspan(piece);
        offset = prefix_bytes;
    }
    pack(*transfer.source.type, transfer.source.address, offset - prefix_bytes, out);
}

} // namespace

MPI_Request finished_request(Window& window) {
    Request& request = start_transfer_request(window);
    complete(request);
    return request.handle();
}

Target& Transfer::target() const {
    return window->targets[rank];
}

Begun Transfer::begin(MPI_Request* handle) {
    Target& to = target();
    const control::Token token =
        control::start(window->operation(rank, std::max(source.bytes, header.amount)));
    if (handle) {
        request = &start_transfer_request(*window);
        request->transfer = this;
        request->token = token;
        *handle = request->handle();
    } else if (token != control::no_token) {
        to.tokens.push_back(token);
    }

    const bool must_follow = is_ordered() && to.held_accumulates > 0;
    const Begun begun{token, Datatype::displaced(window->regions[rank].base, header.offset),
                      must_follow ||
                          control::ask(control::ChoiceKind::rma_lands_late, token, false)};
    if (!begun.is_held) {
        release_to_target();
        return begun;
    }
    // Testing a request must complete it without any synchronisation, so only its result can wait.
    result_lands_late = request && fetches();
    to.held.push_back(*this);
    to.held_accumulates += is_ordered() ? 1 : 0;
    if (result_lands_late)
        stop_holding();
    else if (request)
        complete(*request);
    return begun;
}

void Transfer::stop_holding() {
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

void Transfer::release_to_target() {
    ++target().released;
    target().results_due += fetches() ? 1 : 0;
    enqueue(*this);
}

// Harmless even halfway through sending: the packed bytes stay the same.
void Transfer::copy_source() {
    if (!source_copy.empty())
        return;
    source_copy.resize(source.bytes);
    pack(*source.type, source.address, 0, source_copy);
    source = {byte_type(), source_copy.data(), source_copy.size()};
}

void Transfer::send() {
    transport::send_borrowed(
        window->comm->world_rank_of(rank), transport::PacketKind::rma,
        addressed(header, *window, rank), {this, header.prefix_bytes + source.bytes, read_transfer},
        [](void* self) { static_cast<Transfer*>(self)->after_sending(); }, this);
}

void Transfer::after_sending() {
    ++target().sent;
    if (fetches())
        target().awaiting_result.push_back(*this);
    else
        retire();
}

void Transfer::receive(std::uint64_t offset, std::span<const std::byte> piece, bool is_last) {
    if (result_lands_late)
        result_copy.insert(result_copy.end(), piece.begin(), piece.end());
    else
        unpack(*result.type, result.address, offset, piece);
    if (!is_last)
        return;
    target().awaiting_result.remove(*this);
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
