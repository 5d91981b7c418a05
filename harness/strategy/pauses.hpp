// Holds threads back at a few instructions, which each run draws anew. A race window that a run
// passes once is then tried as often as a loop that it passes a thousand times.
//
// Otherwise a thread runs for as long as it can, and then the next by a random priority. A pause
// ends when all others wait or pause, or sooner once one of them has touched the same location.
#pragma once

#include "strategy/random_options.hpp"

namespace mpirepro::strategy {

class Pauses : public RandomOptions {
public:
    explicit Pauses(const Setting& setting)
        : RandomOptions(setting), salt_(random_.next()),
          site_odds_(std::uint64_t{2} << random_.below(6)), visit_odds_(1 + random_.below(3)),
          hastens_(random_.one_in(2)) {}

    std::size_t pick_thread(const Place& /*place*/, std::span<const Candidate> threads) override {
        ++picks_;
        std::size_t best = 0;
        for (std::size_t index = 0; index < threads.size(); ++index) {
            arrive(threads[index]);
            if (priority_of(threads[index]) > priority_of(threads[best]))
                best = index;
        }
        const Candidate& taken = threads[best];
        for (const Candidate& other : threads)
            if (hastens_ && states_[other.slot].is_paused && conflict(other, taken) &&
                random_.one_in(2))
                states_[other.slot].resumes_at = picks_ + random_.below(1U << random_.below(7));
        states_[taken.slot] = {};
        running_ = taken.slot;
        return best;
    }

private:
    struct State {
        std::uint64_t resumes_at; // 0, or the pick after which it interrupts the running thread
        std::uint16_t priority;   // 0 until its next step has been looked at
        bool is_paused;
    };

    void arrive(const Candidate& thread) {
        State& state = states_[thread.slot];
        if (state.priority == 0)
            state = {0, static_cast<std::uint16_t>(random_.next() | 1U),
                     mix(salt_, thread.site) % site_odds_ == 0 && random_.one_in(visit_odds_)};
    }

    std::pair<int, std::uint16_t> priority_of(const Candidate& thread) const {
        const State& state = states_[thread.slot];
        if (state.is_paused)
            return {state.resumes_at != 0 && state.resumes_at < picks_ ? 3 : 0, state.priority};
        return {thread.slot == running_ ? 2 : 1, state.priority};
    }

    std::uint64_t salt_;
    std::uint64_t site_odds_;
    std::uint64_t visit_odds_;
    bool hastens_;
    std::uint64_t picks_ = 0;
    std::uint16_t running_ = threads_max;
    std::array<State, threads_max> states_{};
};

} // namespace mpirepro::strategy
