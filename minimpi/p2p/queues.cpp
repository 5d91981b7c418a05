// A list and hash tables for each of the two queues.
#include "p2p/queues.hpp"

#include "p2p/queue_table.hpp"

namespace minimpi::p2p {
namespace {

using control::any_peer;
using control::any_tag;

// Passing over this many costs about as much as hashing one.
constexpr int passed_over_max = 12;

std::uint64_t queue_clock = 0;

List<Receive> recent_receives;
// A receive is indexed under its own pattern, wildcards and all.
QueueTable<Receive, &Receive::link> indexed_receives;
std::uint64_t indexed_with_wildcards = 0;
std::uint64_t last_indexed_receive = 0;

List<Message, &Message::same_sender> recent_messages;
// A message is indexed twice: under its sender and tag, and under its sender and any_tag.
QueueTable<Message, &Message::same_tag> messages_by_tag;
QueueTable<Message, &Message::same_sender> messages_by_sender;
std::uint64_t last_indexed_message = 0;

QueueKey key_of(const Receive& receive) {
    return {receive.context, receive.world_peer, receive.address.tag};
}

QueueKey key_of(const Arrival& arrival, int tag) {
    return {arrival.envelope.context, arrival.sender, tag};
}

bool fits_key(const QueueKey& wanted, const Arrival& arrival) {
    return (wanted.tag == arrival.envelope.tag || wanted.tag == any_tag) &&
           (wanted.sender == arrival.sender || wanted.sender == any_peer) &&
           wanted.context == arrival.envelope.context;
}

bool has_wildcard(const Receive& receive) {
    return receive.world_peer == any_peer || receive.address.tag == any_tag;
}

[[gnu::noinline]] void index_before(const Receive* end) {
    while (recent_receives.front() != end) {
        Receive& receive = *recent_receives.front();
        recent_receives.remove(receive);
        indexed_receives.push_back(key_of(receive), receive);
        indexed_with_wildcards += has_wildcard(receive);
        last_indexed_receive = receive.posted_as;
    }
}

[[gnu::noinline]] void index_before(const Message* end) {
    while (recent_messages.front() != end) {
        Message& message = *recent_messages.front();
        recent_messages.remove(message);
        messages_by_tag.push_back(key_of(message, message.envelope.tag), message);
        messages_by_sender.push_back(key_of(message, any_tag), message);
        last_indexed_message = message.arrived_as;
    }
}

template <class Recent, class Fits>
auto* first_recent(const Recent& recent, Fits is_wanted) {
    auto* item = recent.front();
    int passed_over = 0;
    for (; item && __builtin_expect(!is_wanted(*item), false); ++passed_over)
        item = Recent::next(*item);
    if (passed_over > passed_over_max) [[unlikely]]
        index_before(item);
    return item;
}

[[gnu::noinline]] Receive* earliest_indexed_receive(const QueueKey exact) {
    Receive* earliest = indexed_receives.front(exact);
    if (indexed_with_wildcards == 0)
        return earliest;
    for (const QueueKey& key : {QueueKey{exact.context, exact.sender, any_tag},
                                {exact.context, any_peer, exact.tag},
                                {exact.context, any_peer, any_tag}}) {
        Receive* receive = indexed_receives.front(key);
        if (receive && (!earliest || receive->posted_as < earliest->posted_as))
            earliest = receive;
    }
    return earliest;
}

[[gnu::noinline]] Message* earliest_indexed_message(const Pattern pattern) {
    Message* earliest = nullptr;
    for (const int sender : pattern.possible_senders()) {
        const QueueKey key{pattern.context, sender, pattern.tag};
        Message* message =
            key.tag == any_tag ? messages_by_sender.front(key) : messages_by_tag.front(key);
        if (message && (!earliest || message->arrived_as < earliest->arrived_as))
            earliest = message;
    }
    return earliest;
}

[[gnu::noinline]] void unindex(Receive& receive) {
    indexed_receives.remove(key_of(receive), receive);
    indexed_with_wildcards -= has_wildcard(receive);
}

[[gnu::noinline]] void unindex(Message& message) {
    messages_by_tag.remove(key_of(message, message.envelope.tag), message);
    messages_by_sender.remove(key_of(message, any_tag), message);
}

} // namespace

void queue_receive(Receive& receive) {
    receive.posted_as = ++queue_clock;
    recent_receives.push_back(receive);
}

void unqueue_receive(Receive& receive) {
    if (receive.posted_as <= last_indexed_receive) [[unlikely]]
        unindex(receive);
    else
        recent_receives.remove(receive);
    receive.posted_as = 0;
}

bool has_queued_receives() {
    return !recent_receives.empty() || !indexed_receives.empty();
}

bool fits(const Receive& receive, const Arrival& arrival) {
    return fits_key(key_of(receive), arrival);
}

Receive* earliest_receive_for(const Arrival& arrival) {
    if (!indexed_receives.empty()) [[unlikely]]
        if (Receive* receive = earliest_indexed_receive(key_of(arrival, arrival.envelope.tag)))
            return receive;
    return first_recent(recent_receives,
                        [&](const Receive& receive) { return fits(receive, arrival); });
}

void queue_message(Message& message) {
    message.arrived_as = ++queue_clock;
    recent_messages.push_back(message);
}

void unqueue_message(Message& message) {
    if (message.arrived_as <= last_indexed_message) [[unlikely]]
        unindex(message);
    else
        recent_messages.remove(message);
}

Message* earliest_message_for(const Pattern& pattern) {
    if (!messages_by_sender.empty()) [[unlikely]]
        if (Message* message = earliest_indexed_message(pattern))
            return message;
    const QueueKey wanted{pattern.context, pattern.sender, pattern.tag};
    return first_recent(recent_messages,
                        [&](const Message& message) { return fits_key(wanted, message); });
}

void index_messages() {
    index_before(static_cast<const Message*>(nullptr));
}

void close_queues(void (*drop)(Message&)) {
    recent_receives = {};
    indexed_receives.clear([](Receive&) {});
    std::exchange(recent_messages, {}).for_each(drop);
    messages_by_tag.clear([](Message&) {});
    messages_by_sender.clear(drop);
}

} // namespace minimpi::p2p
