// The request of MPI_Isendrecv. It reports what its receive does, and borrows that one's token.
#include "p2p/exchange.hpp"

namespace minimpi::p2p {
namespace {

struct Exchange : Request {
    Request* send = nullptr;
    Request* receive = nullptr;
    std::byte* copy = nullptr;
};

void name_exchange_peers(const Request& request) {
    const auto& exchange = static_cast<const Exchange&>(request);
    for (const Request* half : {exchange.send, exchange.receive})
        if (!half->is_complete())
            name_awaited(*half);
}

void reveal_exchange(Request& request) {
    auto& exchange = static_cast<Exchange&>(request);
    reveal(*exchange.send);
    exchange.outcome = reveal(*exchange.receive);
    exchange.token = control::no_token;
}

void dispose_exchange(Request& request) {
    const auto& exchange = static_cast<Exchange&>(request);
    // Revealing or freeing the whole has finished it.
    exchange.receive->token = control::no_token;
    free_request(*exchange.send);
    free_request(*exchange.receive);
    delete[] exchange.copy;
}

constexpr RequestMethods exchange_methods{
    .name_awaited = name_exchange_peers, .reveal = reveal_exchange, .dispose = dispose_exchange};

} // namespace

Request& start_exchange(const Address& to, const Buffer& outgoing, const Address& from,
                        const Buffer& incoming, std::unique_ptr<std::byte[]> copy) {
    auto& exchange = make_request<Exchange>();
    exchange.methods = &exchange_methods;
    exchange.scope = to.comm;
    exchange.send = &make_request<Send>(to, outgoing, SendMode::standard, Origin::request);
    exchange.receive = &make_request<Receive>(from, incoming, Origin::request);
    exchange.copy = copy.release();
    exchange.parts_pending = 2;
    start(exchange);
    for (Request* half : {exchange.send, exchange.receive}) {
        half->whole = &exchange;
        start(*half);
    }
    exchange.token = exchange.receive->token;
    exchange.undeniable = exchange.send->undeniable && exchange.receive->undeniable;
    return exchange;
}

} // namespace minimpi::p2p
