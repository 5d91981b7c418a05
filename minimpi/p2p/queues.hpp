// The posted receives and the unexpected messages, each found by what it fits, earliest first.
//
// Most programs match in nearly the order of posting, and a plain list serves that best. Items that
// a search has to pass over in numbers move into hash tables, so no order takes quadratic time. All
// items in the tables are older than all in the list.
#pragma once

#include "p2p/matching.hpp"

namespace minimpi::p2p {

void queue_receive(Receive& receive);
void unqueue_receive(Receive& receive);
bool has_queued_receives();
bool fits(const Receive& receive, const Arrival& arrival);
Receive* earliest_receive_for(const Arrival& arrival);

void queue_message(Message& message);
void unqueue_message(Message& message);
Message* earliest_message_for(const Pattern& pattern);
// Afterwards each message's `same_tag` and `same_sender` links hold.
void index_messages();

// Hands each message to `drop`.
void close_queues(void (*drop)(Message&));

} // namespace minimpi::p2p
