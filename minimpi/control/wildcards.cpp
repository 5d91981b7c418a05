// Lets the scheduler choose which wildcard receive matches next, and with which sender.
#include "control/wildcards.hpp"

#include "control/offer.hpp"
#include "p2p/matching.hpp"

namespace minimpi::control {
namespace {

using p2p::Receive;

std::size_t choose_first_wildcard(const std::vector<Receive*>& receives) {
    if (receives.size() < 2)
        return 0;
    Offer offer;
    for (const Receive* receive : receives)
        offer.add(static_cast<Label>(offer.options.size()), receive->token);
    return offer.put_to_scheduler(ChoiceKind::wildcard_order, no_token);
}

bool offer_senders(Receive& receive) {
    Offer offer;
    p2p::for_each_available(receive.pattern(), &receive, [&](const p2p::Message& message) {
        offer.add(message.sender, message.envelope.token);
    });
    const Label sender = offer.put_to_scheduler(ChoiceKind::wildcard_sender, receive.token);
    if (sender == declined)
        return false;
    p2p::match_wildcard(receive, sender);
    return true;
}

bool has_message(const Receive& receive) {
    return p2p::oldest_available(receive.pattern(), &receive) != nullptr;
}

} // namespace

bool wildcard_can_match() {
    for (const Receive* receive = p2p::held_wildcards().front(); receive;
         receive = p2p::HeldReceives::next(*receive))
        if (has_message(*receive))
            return true;
    return false;
}

bool resolve_wildcard() {
    std::vector<Receive*> receives;
    p2p::held_wildcards().for_each([&](Receive& receive) {
        if (has_message(receive))
            receives.push_back(&receive);
    });
    const std::size_t first = choose_first_wildcard(receives);
    for (std::size_t turn = 0; turn < receives.size(); ++turn)
        if (offer_senders(*receives[(first + turn) % receives.size()]))
            return true;
    return false;
}

} // namespace minimpi::control
