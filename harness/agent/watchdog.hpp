// The server's check, in real time, on what the scheduler cannot see for itself.
#pragma once

#include "agent/job.hpp"

#include <optional>

namespace mpirepro::agent {

class Watchdog {
public:
    static constexpr long period_ns = 50'000'000;

    // Once a period. Ends the run if it cannot go on under control.
    void check();

private:
    void check_stalled_thread(const Thread& thread);

    // Counted in periods, so that a suspended machine does not look like a stall.
    double run_seconds_ = 0;
    struct {
        std::optional<double> start_seconds; // on the rank's processor clock
        double blocked_seconds = 0;
    } stall_;
    std::uint64_t steps_seen_ = 0;
};

// A timer, or a thread that we did not start, may be about to end what looks like a hang.
void withdraw_hang_if_uncertain();

} // namespace mpirepro::agent
