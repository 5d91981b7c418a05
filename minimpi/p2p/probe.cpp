// Finds the message that a probe reports: the oldest, or the one that a scheduler picks.
#include "p2p/probe.hpp"

namespace minimpi::p2p {

using control::Manner;

Message* probe(const Address& from, Manner manner, control::Token operation) {
    Pattern pattern = from.pattern();
    const auto name_sender = [&] { control::awaits(operation, pattern.sender); };
    if (control::attached() && (manner == Manner::polls || pattern.sender == control::any_peer)) {
        const auto gather = [&](control::Offer& offer) {
            for_each_available(pattern, nullptr, [&](const Message& message) {
                offer.add(message.sender, message.envelope.token);
                offer.undeniable |= message.shown;
            });
        };
        const control::Label sender = control::settle(control::ChoiceKind::probe_sender, operation,
                                                      manner, gather, name_sender);
        if (sender == control::nothing)
            return nullptr;
        pattern.sender = sender;
    } else if (manner == Manner::waits) {
        wait_until([&] { return oldest_available(pattern, nullptr) != nullptr; }, name_sender);
    } else {
        poll_once();
    }
    Message* message = oldest_available(pattern, nullptr);
    if (message)
        mark_shown(*message);
    return message;
}

} // namespace minimpi::p2p
