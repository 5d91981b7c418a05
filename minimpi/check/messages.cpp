// Compares each message with the receive that takes it, and finds those that none takes.
#include "check/messages.hpp"

#include "check/buffers.hpp"
#include "check/signature.hpp"
#include "core/process.hpp"
#include "p2p/matching.hpp"

namespace minimpi::check {
namespace {

using OperationKind = control::Operation::Kind;

struct Posting {
    Call call;
    Signature signature;
    std::uint64_t started_at;
    int destination;
    int tag;
    bool is_ready_send;
};

struct Postings {
    static constexpr Book book = Book::messages;
    HashMap<control::Token, Posting> by_token;
};

constinit bool has_unattended_receive = false;

bool is_the_programs(const p2p::Transfer& transfer) {
    return transfer.token != control::no_token;
}

Data data_in(const p2p::Buffer& buffer) {
    const Datatype* layout = buffer.layout();
    return {layout ? *layout : byte_type(), buffer.base(), buffer.bytes()};
}

} // namespace

void send_started(const p2p::Send& send) {
    if (!is_the_programs(send))
        return;
    Pending& pending = begin_pending(send.token, OperationKind::standard_send);
    pending.borrow(Mode::reads, data_in(send.buffer));
    guard_buffers(pending, send.origin == p2p::Origin::request ? Unchanging::read_buffers
                                                               : Unchanging::none);
    auto& postings = book_of_job<Postings>().by_token;
    const auto [posting, is_new] = postings.emplace(
        send.token, Posting{pending.call, Signature(send.buffer.type(), send.buffer.bytes()),
                            pending.started_at, send.world_peer, send.address.tag,
                            send.mode == p2p::SendMode::ready});
    // A token can come round again while a matched probe holds its message. Check neither.
    if (!is_new)
        postings.erase(posting);
}

void send_cancelled(const p2p::Send& send) {
    book_of_job<Postings>().by_token.erase(send.token);
}

void receive_started(const p2p::Receive& receive) {
    if (!is_the_programs(receive))
        return;
    Pending& pending = begin_pending(receive.token, OperationKind::receive);
    pending.borrow(Mode::writes, data_in(receive.buffer));
    guard_buffers(pending, receive.lands_late ? Unchanging::all_buffers : Unchanging::none);
}

void message_accepted(const p2p::Receive& receive, const p2p::Arrival& arrival) {
    const auto node = book_of_job<Postings>().by_token.extract(arrival.envelope.token);
    Pending* pending = node ? find_pending(receive.token) : nullptr;
    if (pending == nullptr)
        return;
    const Posting& send = node.mapped();
    if (send.is_ready_send && send.started_at < pending->started_at)
        report(Check::ready_send, send.call, pending->call,
               "a ready send to rank %d started before its receive was posted", send.destination);
    // Whether that ends the job is up to the error handler.
    if (arrival.bytes > receive.buffer.bytes())
        pending->truncated_send = send.call;
    else
        send.signature.require_match({receive.buffer.type(), receive.buffer.bytes()}, send.call,
                                     pending->call, "the send", "the receive");
}

void note_unattended_receive() {
    has_unattended_receive = true;
}

void report_unreceived_messages() {
    Map<std::uint64_t, const Posting*> by_age;
    for (const auto& [token, send] : book_of_job<Postings>().by_token)
        if (send.destination == process.rank && !has_unattended_receive)
            by_age[send.started_at] = &send;
    for (const auto& [age, send] : by_age)
        report(Check::message_unreceived, send->call, this_call(),
               "rank %d never receives the message from rank %d with tag %d", process.rank,
               send->call.rank, send->tag);
}

} // namespace minimpi::check
