// Partial-order sampling (Yuan, Yang and Gu, CAV 2018): each pending step has a random priority,
// which is drawn again when a step that conflicts with it is taken.
#pragma once

#include "strategy/random_options.hpp"

namespace mpirepro::strategy {

class PartialOrder : public RandomOptions {
public:
    using RandomOptions::RandomOptions;

    std::size_t pick_thread(const Place& /*place*/, std::span<const Candidate> threads) override {
        std::size_t best = 0;
        for (std::size_t index = 0; index < threads.size(); ++index) {
            std::uint16_t& priority = priorities_[threads[index].slot];
            if (priority == undrawn)
                priority = static_cast<std::uint16_t>(random_.next() | 1U);
            if (priority > priorities_[threads[best].slot])
                best = index;
        }
        const Candidate& taken = threads[best];
        for (const Candidate& other : threads)
            if (&other == &taken || conflict(other, taken))
                priorities_[other.slot] = undrawn;
        return best;
    }

private:
    static constexpr std::uint16_t undrawn = 0;
    std::array<std::uint16_t, threads_max> priorities_{};
};

} // namespace mpirepro::strategy
