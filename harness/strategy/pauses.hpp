// A thread runs for as long as it can, but may pause at some instructions, which each run draws
// anew. Pauses are as likely to last a few steps as a few hundred, so one run has both threads that
// interleave closely and threads that stand inside a narrow window while another does a whole call.
#pragma once

#include "strategy/random_options.hpp"

namespace mpirepro::strategy {

class Pauses : public RandomOptions {
public:
    explicit Pauses(const Setting& setting)
        : RandomOptions(setting), salt_(random_.next()),
          site_odds_(std::uint64_t{1} << random_.below(4)) {}

    std::size_t pick_thread(const Place& /*place*/, std::span<const Candidate> threads) override {
        ++picks_;
        std::size_t best = 0;
        for (std::size_t index = 0; index < threads.size(); ++index) {
            arrive(threads[index]);
            if (priority_of(threads[index]) > priority_of(threads[best]))
                best = index;
        }
        running_ = threads[best].slot;
        steps_[running_] = {};
        return best;
    }

private:
    static constexpr std::uint64_t scales = 9; // a pause lasts up to 2, 4, ... or 512 picks

    // What was drawn for a thread's next step.
    struct Step {
        std::uint64_t pause_end : 48; // in picks; 0 without a pause
        std::uint64_t lot : 16;       // breaks ties; 0 until it is drawn
    };
    // A thread that pauses runs only if no other can. Afterwards it interrupts.
    enum class Urgency : std::uint8_t { pausing, ready, running, resuming };

    void arrive(const Candidate& thread) {
        Step& step = steps_[thread.slot];
        if (step.lot != 0)
            return;
        step.lot = static_cast<std::uint16_t>(random_.next() | 1U);
        if (mix(salt_, thread.site) % site_odds_ == 0 && random_.one_in(2))
            step.pause_end = picks_ + random_.below(std::uint64_t{2} << random_.below(scales));
    }

    std::pair<Urgency, std::uint64_t> priority_of(const Candidate& thread) const {
        const Step step = steps_[thread.slot];
        if (step.pause_end != 0)
            return {picks_ > step.pause_end ? Urgency::resuming : Urgency::pausing, step.lot};
        return {thread.slot == running_ ? Urgency::running : Urgency::ready, step.lot};
    }

    std::uint64_t salt_;
    std::uint64_t site_odds_;
    std::uint64_t picks_ = 0;
    std::uint16_t running_ = threads_max;
    std::array<Step, threads_max> steps_{};
};

} // namespace mpirepro::strategy
