// Follows a schedule that was saved from other code where it still applies, and varies it a little.
#pragma once

#include "strategy/replay.hpp"
#include "strategy/sparse.hpp"

namespace mpirepro::strategy {

class Guided : public Replay {
public:
    explicit Guided(const Setting& setting)
        : Replay(setting), random_(setting.recipe.seed),
          departures_(setting.recipe.profile, random_), departs_(random_.one_in(2)),
          salt_(random_.next()) {}

    std::size_t pick_thread(const Place& place, std::span<const Candidate> threads) override {
        const std::size_t index = Replay::pick_thread(saved_name_of(place), threads);
        return index == 0 && departs_ ? departures_.pick(place.kind, threads.size(), random_)
                                      : index;
    }

    Label pick_option(const Place& place, std::span<const Label> options) override {
        if (const Decision* decision = saved(saved_name_of(place)))
            return decision->value;
        return options[departs_ ? departures_.pick(place.kind, options.size(), random_) : 0];
    }

private:
    // Added or removed calls shift a thread's ordinals, and another optimisation level shifts its
    // counts of accesses. Each run tries other shifts, most of them zero.
    Place saved_name_of(Place place) const {
        Random shifts(mix(mix(salt_, place.thread.packed), static_cast<std::uint64_t>(place.kind)));
        if (shifts.one_in(4))
            place.ordinal += shifts.below(9) - 4;
        if (place.access != 0 && !shifts.one_in(4)) {
            const std::uint64_t reach = std::uint64_t{1} << shifts.below(5);
            place.access += static_cast<std::uint32_t>(shifts.below(2 * reach + 1) - reach);
        }
        return place;
    }

    Random random_;
    Departures departures_;
    bool departs_;
    std::uint64_t salt_;
};

} // namespace mpirepro::strategy
