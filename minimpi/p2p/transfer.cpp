// What sends and receives have in common, and the component that handles their packets.
#include "p2p/transfer.hpp"

#include "core/component.hpp"
#include "p2p/internal.hpp"
#include "p2p/protocol.hpp"
#include "p2p/queues.hpp"

namespace minimpi {
namespace {

int open_messages() {
    p2p::register_send_handlers();
    p2p::register_rendezvous_handlers();
    p2p::register_receive_handlers();
    return MPI_SUCCESS;
}

void close_matching() {
    p2p::drop_unfinished_messages();
    p2p::close_queues(p2p::free_message);
    p2p::close_messages();
}

template <class Transfer>
Request& start_on_behalf_of(control::Token operation, Transfer& transfer) {
    transfer.on_behalf_of = operation;
    transfer.start();
    return transfer;
}

} // namespace

extern const Component messages_component{"p2p", "messages", open_messages, close_matching,
                                          nullptr};

namespace p2p {

bool Transfer::show(control::Operation::Kind kind) {
    if (origin != Origin::collective)
        token = control::start(address.operation(kind, buffer.bytes()));
    return address.peer != MPI_PROC_NULL;
}

[[gnu::noinline]] void Transfer::complete_without_peer() {
    outcome = proc_null_outcome;
    undeniable = true;
    complete(*this);
}

void name_transfer_peer(const Request& request) {
    const auto& transfer = static_cast<const Transfer&>(request);
    control::awaits(transfer.origin == Origin::collective ? transfer.on_behalf_of : transfer.token,
                    transfer.world_peer);
}

[[gnu::flatten]] void dispose_transfer(Request& request) {
    const auto& transfer = static_cast<const Transfer&>(request);
    transfer.buffer.release();
    release(transfer.address.comm);
}

[[gnu::flatten]] Request& send_internal(Communicator& comm, int peer, int tag, const Buffer& buffer,
                                        control::Token on_behalf_of) {
    return start_on_behalf_of(on_behalf_of,
                              make_request<Send>(Address{&comm, peer, tag}, buffer,
                                                 SendMode::standard, Origin::collective));
}

[[gnu::flatten]] Request& receive_internal(Communicator& comm, int peer, int tag,
                                           const Buffer& buffer, control::Token on_behalf_of) {
    return start_on_behalf_of(
        on_behalf_of, make_request<Receive>(Address{&comm, peer, tag}, buffer, Origin::collective));
}

} // namespace p2p
} // namespace minimpi
