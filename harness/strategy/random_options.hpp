// Random answers to MPI's choices, with threads in their default order. The strategies that
// reorder threads build on it.
#pragma once

#include "strategy/strategy.hpp"

namespace mpirepro::strategy {

class RandomOptions : public Strategy {
public:
    // Each run has its own odds for each kind (swarm testing), since a failure often needs one
    // kind to vary while another stays put.
    explicit RandomOptions(const Setting& setting) : random_(setting.recipe.seed) {
        constexpr std::array<std::uint8_t, 4> odds{0, 1, 1, 4};
        for (std::uint8_t& kind_odds : odds_)
            kind_odds = odds[random_.below(odds.size())];
    }

    Label pick_option(const Place& place, std::span<const Label> options) override {
        return random_.one_in(odds_[static_cast<std::size_t>(place.kind)])
                   ? options[random_.below(options.size())]
                   : options.front();
    }

protected:
    Random random_;

private:
    std::array<std::uint8_t, decision_kinds> odds_{};
};

} // namespace mpirepro::strategy
