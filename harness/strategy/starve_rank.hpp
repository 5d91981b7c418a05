// One rank is as slow as it can be: it runs only when no other can, and its messages match last.
#pragma once

#include "strategy/random_options.hpp"

namespace mpirepro::strategy {

class StarveRank : public RandomOptions {
public:
    explicit StarveRank(const Setting& setting)
        : RandomOptions(setting),
          starved_(static_cast<int>(random_.below(static_cast<std::uint64_t>(setting.ranks)))) {}

    std::size_t pick_thread(const Place& /*place*/, std::span<const Candidate> threads) override {
        for (std::size_t index = 0; index < threads.size(); ++index)
            if (threads[index].id.rank() != starved_)
                return index;
        return 0;
    }

    Label pick_option(const Place& place, std::span<const Label> options) override {
        const bool names_sender =
            place.kind == DecisionKind::wildcard_sender || place.kind == DecisionKind::probe_sender;
        if (!names_sender)
            return RandomOptions::pick_option(place, options);
        return options.front() == starved_ && options.size() > 1 ? options[1] : options.front();
    }

private:
    int starved_;
};

} // namespace mpirepro::strategy
