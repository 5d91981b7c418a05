// PCT (Burckhardt, Kothari, Musuvathi and Nagarakatte, ASPLOS 2010): the thread of highest random
// priority runs, and at a few random moments drops below all others.
#pragma once

#include "strategy/random_options.hpp"

#include <algorithm>

namespace mpirepro::strategy {

class PriorityChanges : public RandomOptions {
public:
    explicit PriorityChanges(const Setting& setting)
        : RandomOptions(setting), salt_(random_.next()) {
        const std::uint64_t picks =
            setting.recipe.profile.choices[static_cast<std::size_t>(DecisionKind::next_thread)];
        for (Change& change : std::span(changes_).first(1 + random_.below(changes_.size())))
            change.pick = 1 + random_.below(picks + 1);
        std::ranges::sort(changes_, {}, &Change::pick);
    }

    std::size_t pick_thread(const Place& /*place*/, std::span<const Candidate> threads) override {
        ++picks_;
        for (Change& change : changes_)
            if (change.pick == picks_)
                change.demoted = threads[highest(threads)].slot;
        return highest(threads);
    }

private:
    struct Change {
        std::uint64_t pick = 0;
        std::uint16_t demoted = threads_max;
    };

    std::uint64_t priority(const Candidate& thread) const {
        for (std::size_t age = 0; age < changes_.size(); ++age)
            if (changes_[changes_.size() - 1 - age].demoted == thread.slot)
                return age;
        return mix(salt_, thread.id.packed) | changes_.size();
    }

    std::size_t highest(std::span<const Candidate> threads) const {
        const auto best = std::ranges::max_element(
            threads, {}, [&](const Candidate& thread) { return priority(thread); });
        return static_cast<std::size_t>(best - threads.begin());
    }

    std::uint64_t salt_;
    std::uint64_t picks_ = 0;
    std::array<Change, 4> changes_{};
};

} // namespace mpirepro::strategy
