// Digests of the event hash along a run, which show where a replay first differs.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

// After each step. The trail ends at the first failure.
inline void mark_trail() {
    Outcome& outcome = block->outcome;
    const std::uint64_t step = outcome.profile.steps;
    if (block->failures.size > 0)
        return;
    if (block->plan.checkpoint_step == 0 || step == block->plan.checkpoint_step) {
        outcome.checkpoint_step = step;
        outcome.checkpoint_hash = outcome.hash;
    }
    if (step % outcome.trail_stride != 0)
        return;
    auto& trail = block->trail;
    trail.push(static_cast<std::uint16_t>(outcome.hash));
    if (trail.full() && block->plan.trail_stride == 0) {
        trail.size /= 2;
        for (std::size_t mark = 0; mark < trail.size; ++mark)
            trail.items[mark] = trail.items[2 * mark + 1];
        outcome.trail_stride *= 2;
    }
}

} // namespace mpirepro::agent
