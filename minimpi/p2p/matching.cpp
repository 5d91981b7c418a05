// The queues of posted receives and of unexpected messages.
#include "p2p/matching.hpp"

#include "core/progress.hpp"
#include "p2p/queue_table.hpp"

#include <algorithm>
#include <vector>

namespace minimpi::p2p {
namespace {

using control::any_peer;
using control::any_tag;

// A receive is queued under its own pattern, wildcards and all.
QueueTable<Receive, &Receive::link> posted_receives;
std::uint64_t posted_with_wildcards = 0;
// A message is queued twice: under its sender and tag, and under its sender and any_tag.
QueueTable<Message, &Message::same_tag> messages_by_tag;
QueueTable<Message, &Message::same_sender> messages_by_sender;
std::uint64_t match_clock = 0;

// Under a scheduler, every posted receive is also in one of these, in the order of posting.
HeldReceives wildcard_receives;
HeldReceives named_receives;

QueueKey key_of(const Receive& receive) {
    return {receive.context(), receive.world_peer, receive.address.tag};
}

QueueKey key_of(const Arrival& arrival, int tag) {
    return {arrival.envelope.context, arrival.sender, tag};
}

bool has_wildcard(const Receive& receive) {
    return receive.world_peer == any_peer || receive.address.tag == any_tag;
}

HeldReceives& holder_of(const Receive& receive) {
    return receive.world_peer == any_peer ? wildcard_receives : named_receives;
}

Receive* earliest_receive_for(const Arrival& arrival) {
    const QueueKey exact = key_of(arrival, arrival.envelope.tag);
    Receive* earliest = posted_receives.front(exact);
    if (posted_with_wildcards == 0)
        return earliest;
    for (const QueueKey& key : {key_of(arrival, any_tag),
                                {exact.context, any_peer, exact.tag},
                                {exact.context, any_peer, any_tag}}) {
        Receive* receive = posted_receives.front(key);
        if (receive && (!earliest || receive->posted_as < earliest->posted_as))
            earliest = receive;
    }
    return earliest;
}

Message* earliest_message_for(const QueueKey& key) {
    return key.tag == any_tag ? messages_by_sender.front(key) : messages_by_tag.front(key);
}

Message* available_from(int sender, const Pattern& pattern, const Receive* asker) {
    Message* message = earliest_message_for({pattern.context, sender, pattern.tag});
    if (message && control::attached() && earliest_receive_for(*message) != asker)
        return nullptr;
    return message;
}

template <class Visit>
void visit_available(const Pattern& pattern, const Receive* asker, Visit visit) {
    if (messages_by_sender.empty())
        return;
    const std::span senders = pattern.sender == any_peer ? std::span(pattern.senders->world_ranks)
                                                         : std::span<const int>(&pattern.sender, 1);
    for (const int sender : senders)
        if (Message* message = available_from(sender, pattern, asker))
            visit(message);
}

void unpost(Receive& receive) {
    posted_receives.remove(key_of(receive), receive);
    posted_with_wildcards -= has_wildcard(receive);
    receive.posted_as = 0;
    if (control::attached())
        holder_of(receive).remove(receive);
}

void keep_unexpected(const Arrival& arrival) {
    const std::uint64_t payload_bytes = arrival.send ? 0 : arrival.bytes;
    auto* message = new (operator new(sizeof(Message) + payload_bytes)) Message{{}, arrival};
    message->construct(ObjectKind::message);
    auto* payload = reinterpret_cast<std::byte*>(message + 1);
    std::copy_n(arrival.payload, payload_bytes, payload);
    message->payload = payload;
    message->arrived_as = ++match_clock;
    messages_by_tag.push_back(key_of(arrival, arrival.envelope.tag), *message);
    messages_by_sender.push_back(key_of(arrival, any_tag), *message);
}

void free_message(Message& message) {
    if (message.comm)
        release(message.comm);
    message.destruct();
    operator delete(&message);
}

void match_posted(Receive& receive, Message& message) {
    unpost(receive);
    claim(message, receive.token);
    accept_and_free(receive, message);
}

// A match frees only receives that were posted later, so one pass in order finds them all.
void match_unblocked_receives() {
    named_receives.for_each([](Receive& receive) {
        if (Message* message = oldest_available(receive.pattern(), &receive))
            match_posted(receive, *message);
    });
    wake_local_threads();
}

bool must_be_held(const Receive& receive) {
    return control::attached() && receive.world_peer == any_peer;
}

} // namespace

void arrive(const Arrival& arrival) {
    Receive* receive = earliest_receive_for(arrival);
    if (!receive || must_be_held(*receive) ||
        (control::attached() && earliest_message_for(key_of(*receive))))
        return keep_unexpected(arrival);
    unpost(*receive);
    control::match(receive->token, arrival.envelope.token);
    accept(*receive, arrival);
}

void post(Receive& receive) {
    if (!must_be_held(receive)) {
        if (Message* message = oldest_available(receive.pattern(), nullptr)) {
            claim(*message, receive.token);
            return accept_and_free(receive, *message);
        }
    }
    posted_receives.push_back(key_of(receive), receive);
    posted_with_wildcards += has_wildcard(receive);
    receive.posted_as = ++match_clock;
    if (control::attached())
        holder_of(receive).push_back(receive);
    if (must_be_held(receive))
        wake_local_threads();
}

void withdraw(Receive& receive) {
    unpost(receive);
    match_unblocked_receives();
}

Retraction retract(int sender, const Proposal& proposal) {
    Message* message =
        messages_by_tag.front({proposal.envelope.context, sender, proposal.envelope.tag});
    while (message && message->envelope.serial != proposal.envelope.serial)
        message = message->same_tag.next;
    if (!message)
        return {proposal.send, false, nullptr};
    const Retraction answer{proposal.send, true, message->send};
    claim(*message, control::no_token);
    free_message(*message);
    match_unblocked_receives();
    return answer;
}

void accept_and_free(Receive& receive, Message& message) {
    accept(receive, message);
    free_message(message);
}

Message* oldest_available(const Pattern& pattern, const Receive* asker) {
    Message* oldest = nullptr;
    visit_available(pattern, asker, [&](Message* message) {
        if (!oldest || message->arrived_as < oldest->arrived_as)
            oldest = message;
    });
    return oldest;
}

void for_each_available(const Pattern& pattern, const Receive* asker,
                        FunctionRef<void(const Message&)> visit) {
    // Kept between calls, so that an idle probe leaves the heap as it found it.
    static auto& messages = *new std::vector<const Message*>;
    messages.clear();
    visit_available(pattern, asker, [](const Message* message) { messages.push_back(message); });
    std::ranges::sort(messages, {}, &Message::arrived_as);
    for (const Message* message : messages)
        visit(*message);
}

void mark_shown(Message& message) {
    for (Message* earlier = &message; earlier && !earlier->shown;
         earlier = earlier->same_sender.previous)
        earlier->shown = true;
}

void claim(Message& message, control::Token claimant) {
    messages_by_tag.remove(key_of(message, message.envelope.tag), message);
    messages_by_sender.remove(key_of(message, any_tag), message);
    control::match(claimant, message.envelope.token);
}

const HeldReceives& held_wildcards() {
    return wildcard_receives;
}

void match_wildcard(Receive& receive, int sender) {
    match_posted(receive, *available_from(sender, receive.pattern(), &receive));
    match_unblocked_receives();
}

void close_matching() {
    posted_receives.clear([](Receive&) {});
    messages_by_tag.clear([](Message&) {});
    messages_by_sender.clear(free_message);
}

} // namespace minimpi::p2p
