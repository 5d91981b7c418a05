// Follows saved decisions, and takes the default everywhere else.
#pragma once

#include "strategy/strategy.hpp"

#include <algorithm>

namespace mpirepro::strategy {

class Replay : public Strategy {
public:
    explicit Replay(const Setting& setting) : decisions_(setting.decisions) {}

    std::size_t pick_thread(const Place& place, std::span<const Candidate> threads) override {
        const Decision* decision = saved(place);
        for (std::size_t index = 0; decision != nullptr && index < threads.size(); ++index)
            if (static_cast<Label>(threads[index].id.packed) == decision->value)
                return index;
        return 0;
    }

    Label pick_option(const Place& place, std::span<const Label> options) override {
        const Decision* decision = saved(place);
        return decision != nullptr ? decision->value : options.front();
    }

protected:
    const Decision* saved(const Place& place) const {
        const auto found = std::ranges::lower_bound(decisions_, place, {}, &Decision::place);
        return found != decisions_.end() && found->place == place ? &*found : nullptr;
    }

    std::span<const Decision> decisions_;
};

// The same, but sends of any size buffer unless a decision says otherwise.
class ReplayBuffered : public Replay {
public:
    using Replay::Replay;

    Label pick_option(const Place& place, std::span<const Label> options) override {
        return place.kind == DecisionKind::send_buffers && saved(place) == nullptr
                   ? minimpi::control::yes
                   : Replay::pick_option(place, options);
    }
};

} // namespace mpirepro::strategy
