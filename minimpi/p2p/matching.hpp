// Pairs messages with receives, in the order that MPI demands.
//
// A message is available to a receive if it is its sender's earliest that fits the receive, and the
// receive is the earliest posted that fits the message. Without a scheduler such a pair is matched
// at once. With one, a wildcard receive is held until the scheduler picks its sender, and holds up
// the later receives and probes that want the same messages.
#pragma once

#include "core/function_ref.hpp"
#include "p2p/protocol.hpp"

namespace minimpi::p2p {

// An arrival that no receive has taken yet. An eager message's bytes follow it in memory.
struct Message : Object, Arrival {
    static constexpr ObjectKind object_kind = ObjectKind::message;

    std::uint64_t arrived_as = 0;
    bool shown = false;           // a probe has shown the program this message, or a later one
    Communicator* comm = nullptr; // set, with a reference, by the matched probe that took it
    Link<Message> same_tag;
    Link<Message> same_sender;

    std::byte* room() { return reinterpret_cast<std::byte*>(this + 1); }
};

// The caller fills its room.
Message& make_message(const Arrival& arrival);
void free_message(Message& message);
void close_messages();

// Takes the posted receive that the arrival matches out of matching. Null if the arrival must wait.
Receive* take_receive_for(const Arrival& arrival);
void post(Receive& receive);
void withdraw(Receive& receive);
// Drops the message if it is still waiting.
Retraction retract(int sender, const Proposal& proposal);

// Starts to fill a matched receive.
void accept(Receive& receive, const Arrival& arrival);
void accept_and_free(Receive& receive, Message& message);

// `asker` is the posted receive with that pattern, or null for a probe or a receive not yet posted.
Message* oldest_available(const Pattern& pattern, const Receive* asker);
// One message for each sender, oldest first.
void for_each_available(const Pattern& pattern, const Receive* asker,
                        FunctionRef<void(const Message&)> visit);

// Only a scheduler needs to know.
void mark_shown(Message& message);
// Takes an available message out of matching, for the receive or matched probe with this token.
void claim(Message& message, control::Token claimant);

// Empty without a scheduler.
using HeldReceives = List<Receive, &Receive::held_link>;
const HeldReceives& held_wildcards();
void match_wildcard(Receive& receive, int sender);

} // namespace minimpi::p2p
