// The choices in a run's event log, each with its options.
#pragma once

#include "agent/run_block.hpp"

#include <vector>

namespace mpirepro {

struct LoggedChoice {
    const agent::Event* chosen;
    std::span<const agent::Event> options;
    std::span<const agent::Event> not_ready;

    const Place& place() const { return chosen->decision.place; }
    Label label() const { return chosen->decision.value; }
};

inline std::vector<LoggedChoice> choices_in(std::span<const agent::Event> events) {
    using Type = agent::Event::Type;
    const auto take_while = [&](Type type) {
        const auto end = std::ranges::find_if(
            events, [&](const agent::Event& event) { return event.type != type; });
        const std::span taken(events.begin(), end);
        events = events.subspan(taken.size());
        return taken;
    };
    std::vector<LoggedChoice> choices;
    while (!events.empty()) {
        const agent::Event& event = events.front();
        events = events.subspan(1);
        if (event.type == Type::chose)
            choices.push_back({&event, take_while(Type::offered), take_while(Type::not_ready)});
    }
    return choices;
}

} // namespace mpirepro
