// A selectively uniform random walk (Zhao, Wolff, Mathur and Roychoudhury, ASPLOS 2025). Among the
// steps of one class of sites, the next thread is drawn in proportion to how many it has left,
// which makes their interleavings equally likely. Other steps run in any order.
#pragma once

#include "strategy/random_options.hpp"

#include <algorithm>

namespace mpirepro::strategy {

class WeightedWalk : public RandomOptions {
public:
    explicit WeightedWalk(const Setting& setting)
        : RandomOptions(setting),
          classes_(random_.one_in(3) ? ~0U : 1U << random_.below(Profile::site_classes)) {
        for (std::size_t row = 0; row < Profile::threads; ++row)
            for (std::size_t site_class = 0; site_class < Profile::site_classes; ++site_class)
                if (selected(site_class))
                    steps_left_[row] += setting.recipe.profile.steps_by_thread[row][site_class];
    }

    std::size_t pick_thread(const Place& /*place*/, std::span<const Candidate> threads) override {
        if (std::ranges::find(threads, intended_, &Candidate::slot) == threads.end())
            intended_ = threads[draw(threads, [&](const Candidate& thread) {
                            return steps_left(thread) + 1;
                        })].slot;
        const std::size_t index = draw(threads, [&](const Candidate& thread) -> std::uint64_t {
            return thread.slot == intended_ || !selected(thread.site_class()) ? 1 : 0;
        });
        if (selected(threads[index].site_class())) {
            std::uint64_t& left = steps_left(threads[index]);
            left -= left > 0 ? 1 : 0;
            intended_ = nobody;
        }
        return index;
    }

private:
    static constexpr std::uint16_t nobody = threads_max;

    bool selected(std::size_t site_class) const { return (classes_ >> site_class & 1U) != 0; }
    std::uint64_t& steps_left(const Candidate& thread) {
        return steps_left_[thread.slot % Profile::threads];
    }

    template <typename Weight>
    std::size_t draw(std::span<const Candidate> threads, Weight weight) {
        std::uint64_t total = 0;
        for (const Candidate& thread : threads)
            total += weight(thread);
        std::size_t index = 0;
        for (std::uint64_t ticket = random_.below(total); ticket >= weight(threads[index]); ++index)
            ticket -= weight(threads[index]);
        return index;
    }

    unsigned classes_;
    std::uint16_t intended_ = nobody;
    std::array<std::uint64_t, Profile::threads> steps_left_{};
};

} // namespace mpirepro::strategy
