// The default schedule with a handful of departures, spread evenly over the run.
#pragma once

#include "strategy/strategy.hpp"

#include <algorithm>

namespace mpirepro::strategy {

// Says where to depart: about once to three times a run for each of a random half of the kinds.
class Departures {
public:
    Departures(const Profile& profile, Random& random) {
        for (std::size_t kind = 0; kind < decision_kinds; ++kind) {
            const std::uint64_t odds = profile.choices[kind] / (1 + random.below(3));
            odds_[kind] = random.one_in(2) ? std::max<std::uint64_t>(odds, 2) : 0;
        }
    }

    std::size_t pick(DecisionKind kind, std::size_t count, Random& random) const {
        return count > 1 && random.one_in(odds_[static_cast<std::size_t>(kind)])
                   ? 1 + random.below(count - 1)
                   : 0;
    }

private:
    std::array<std::uint64_t, decision_kinds> odds_{};
};

class Sparse : public Strategy {
public:
    explicit Sparse(const Setting& setting)
        : random_(setting.recipe.seed), departures_(setting.recipe.profile, random_) {}

    std::size_t pick_thread(const Place& place, std::span<const Candidate> threads) override {
        return departures_.pick(place.kind, threads.size(), random_);
    }

    Label pick_option(const Place& place, std::span<const Label> options) override {
        return options[departures_.pick(place.kind, options.size(), random_)];
    }

private:
    Random random_;
    Departures departures_;
};

} // namespace mpirepro::strategy
