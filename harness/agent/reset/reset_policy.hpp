// Whether freshly forked ranks should prepare for a reset, which is wasted if none follows.
#pragma once

#include <algorithm>
#include <cstdint>

namespace mpirepro::agent {

class ResetPolicy {
public:
    // Once for each fork.
    bool should_prepare() {
        if (forks_to_skip_ == 0)
            return true;
        --forks_to_skip_;
        return false;
    }

    void note_reset() { penalty_ = 0; }

    // Prepared ranks had to be given up.
    void note_loss() {
        forks_to_skip_ = penalty_;
        penalty_ = std::clamp(2 * penalty_, 1U, penalty_max);
    }

private:
    static constexpr std::uint32_t penalty_max = 256;

    // The first run is a plain fork: it may be the only one, and it shows the segment's size.
    std::uint32_t forks_to_skip_ = 1;
    std::uint32_t penalty_ = 1;
};

} // namespace mpirepro::agent
