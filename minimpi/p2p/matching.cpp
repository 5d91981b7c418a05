// The rules of matching, with and without a scheduler.
#include "p2p/matching.hpp"

#include "core/progress.hpp"
#include "p2p/queues.hpp"

#include <algorithm>
#include <vector>

namespace minimpi::p2p {
namespace {

// Under a scheduler, every posted receive is also in one of these, in the order of posting.
HeldReceives wildcard_receives;
HeldReceives named_receives;

HeldReceives& holder_of(const Receive& receive) {
    return receive.world_peer == control::any_peer ? wildcard_receives : named_receives;
}

// For the earliest message of its sender's that fits the asker.
bool is_available(const Message& message, const Receive* asker) {
    return !control::attached() || earliest_receive_for(message) == asker;
}

Message* available_from(int sender, Pattern pattern, const Receive* asker) {
    pattern.sender = sender;
    Message* message = earliest_message_for(pattern);
    return message && is_available(*message, asker) ? message : nullptr;
}

template <class Visit>
void visit_available(const Pattern& pattern, const Receive* asker, Visit visit) {
    if (!earliest_message_for(pattern))
        return;
    for (const int sender : pattern.possible_senders())
        if (Message* message = available_from(sender, pattern, asker))
            visit(message);
}

[[gnu::cold, gnu::noinline]] Message* oldest_of_any_sender(Pattern pattern, const Receive* asker) {
    Message* oldest = nullptr;
    visit_available(pattern, asker, [&](Message* message) {
        if (!oldest || message->arrived_as < oldest->arrived_as)
            oldest = message;
    });
    return oldest;
}

void unpost(Receive& receive) {
    unqueue_receive(receive);
    if (control::attached())
        holder_of(receive).remove(receive);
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
    return control::attached() && receive.world_peer == control::any_peer;
}

// A blocking receive that has no rival need not be queued if its message is the next to come.
bool takes_next_packet(Receive& receive) {
    if (receive.origin != Origin::blocking_call || has_queued_receives())
        return false;
    const auto packet =
        transport::peek_packet(transport::PacketKind::eager_message, peeks_before_waiting());
    if (!packet)
        return false;
    const Arrival arrival = eager_arrival(*packet);
    if (!fits(receive, arrival))
        return false;
    control::match(receive.token, arrival.envelope.token);
    accept(receive, arrival);
    transport::pop_packet();
    return true;
}

} // namespace

Receive* take_receive_for(const Arrival& arrival) {
    Receive* receive = earliest_receive_for(arrival);
    if (!receive || must_be_held(*receive) ||
        (control::attached() && earliest_message_for(receive->pattern())))
        return nullptr;
    unpost(*receive);
    control::match(receive->token, arrival.envelope.token);
    // The messages behind it would have to be copied, whereas in their ring they can wait for free.
    if (!has_queued_receives())
        transport::end_poll_early();
    return receive;
}

void post(Receive& receive) {
    if (!must_be_held(receive)) {
        if (Message* message = oldest_available(receive.pattern(), nullptr)) {
            claim(*message, receive.token);
            return accept_and_free(receive, *message);
        }
        if (takes_next_packet(receive))
            return;
    }
    queue_receive(receive);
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
    index_messages();
    Message* message =
        earliest_message_for({proposal.envelope.context, sender, proposal.envelope.tag, nullptr});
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

[[gnu::noinline, gnu::flatten]] void accept_and_free(Receive& receive, Message& message) {
    accept(receive, message);
    free_message(message);
}

Message* oldest_available(const Pattern& pattern, const Receive* asker) {
    Message* oldest = earliest_message_for(pattern);
    return !oldest || is_available(*oldest, asker) ? oldest : oldest_of_any_sender(pattern, asker);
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
    if (!control::attached())
        return;
    index_messages();
    for (Message* earlier = &message; earlier && !earlier->shown;
         earlier = earlier->same_sender.previous)
        earlier->shown = true;
}

void claim(Message& message, control::Token claimant) {
    unqueue_message(message);
    control::match(claimant, message.envelope.token);
}

const HeldReceives& held_wildcards() {
    return wildcard_receives;
}

void match_wildcard(Receive& receive, int sender) {
    match_posted(receive, *available_from(sender, receive.pattern(), &receive));
    match_unblocked_receives();
}

} // namespace minimpi::p2p
