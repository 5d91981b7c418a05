// Lets the scheduler choose which wildcard receive matches next, and with which sender.
#include "control/wildcards.hpp"

#include "control/offer.hpp"
#include "p2p/matching.hpp"

#include <algorithm>

namespace minimpi::control {
namespace {

using p2p::Receive;

constexpr int polls_before_overdue = 256;
int polls_with_wildcard_ready = 0;

enum class Need : bool { optional, required };

Label choose_first_wildcard(const std::vector<Receive*>& receives, Need need) {
    Offer offer;
    if (need == Need::optional)
        offer.add(nothing, no_token);
    Label index = 0;
    for (const Receive* receive : receives)
        offer.add(index++, receive->token);
    return offer.options.size() == 1 ? offer.options.front()
                                     : offer.put_to_scheduler(ChoiceKind::wildcard_order, no_token);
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

bool resolve_one(Need need) {
    std::vector<Receive*> receives;
    p2p::held_wildcards().for_each([&](Receive& receive) {
        if (has_message(receive))
            receives.push_back(&receive);
    });
    const Label first = receives.empty() ? nothing : choose_first_wildcard(receives, need);
    if (first == nothing)
        return false;
    polls_with_wildcard_ready = 0;
    std::ranges::rotate(receives, receives.begin() + first);
    return std::ranges::any_of(receives, [](Receive* receive) { return offer_senders(*receive); });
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
    return resolve_one(Need::required);
}

bool resolve_wildcard_if_asked() {
    return resolve_one(Need::optional);
}

bool resolve_overdue_wildcard() {
    polls_with_wildcard_ready = wildcard_can_match() ? polls_with_wildcard_ready + 1 : 0;
    return polls_with_wildcard_ready > polls_before_overdue && resolve_wildcard();
}

} // namespace minimpi::control
