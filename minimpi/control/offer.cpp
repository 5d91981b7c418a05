// The one loop behind every test, probe and wait whose result depends on timing.
#include "control/offer.hpp"

#include "control/wildcards.hpp"

namespace minimpi::control {

void Offer::clear() {
    options.clear();
    subjects.clear();
    not_ready.clear();
    undeniable = false;
}

Label Offer::put_to_scheduler(ChoiceKind kind, Token operation) const {
    return hooks->choose({kind, operation, options, subjects, not_ready});
}

Label settle(ChoiceKind kind, Token operation, Manner manner, FunctionRef<void(Offer&)> gather,
             NameAwaited name_awaited) {
    // Kept between calls, so that an idle poll leaves the heap as it found it. Never destroyed,
    // because an exit handler may still call MPI. Each use lies within one hold of the global lock.
    static Offer& offer = *new Offer;
    const auto has_options = [&] {
        offer.clear();
        gather(offer);
        return !offer.options.empty();
    };
    for (;;) {
        const bool can_answer = manner == Manner::polls || has_options();
        const auto became_able = [&] { return !can_answer && has_options(); };
        if (!poll_then_sleep(became_able, name_awaited,
                             can_answer ? Patience::until_quiet : Patience::until_rung))
            continue;
        const bool ready = has_options();
        if (ready ? resolve_wildcard_if_asked() : resolve_wildcard() || manner == Manner::waits)
            continue;
        if (manner == Manner::polls && !offer.undeniable)
            offer.add(nothing, no_token);
        const Label answer = offer.put_to_scheduler(kind, operation);
        if (answer == nothing)
            poll_failed();
        if (answer != declined)
            return answer;
        if (ready)
            resolve_wildcard();
    }
}

void let_others_run(FunctionRef<bool()> done, NameAwaited name_awaited) {
    while (!done())
        if (poll_then_sleep(done, name_awaited, Patience::until_quiet) && !resolve_wildcard())
            return;
}

} // namespace minimpi::control
