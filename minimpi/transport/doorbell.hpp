// Sleeping without a lost wake-up.
//
// A sleeper counts itself in, reads the number of rings, polls, and sleeps unless that number has
// changed. A producer publishes, then rings if anyone is counted in. All of these steps are
// seq_cst, so either the poll sees what was published or the producer sees the sleeper.
#pragma once

#include "control/hooks.hpp"

namespace minimpi::transport {

class Sleeper {
public:
    Sleeper();
    ~Sleeper();
    Sleeper(const Sleeper&) = delete;
    Sleeper& operator=(const Sleeper&) = delete;

    // May end early. True if a scheduler ended it because the job is quiet.
    bool sleep(control::Patience patience) const;

private:
    std::uint32_t rings_seen_;
};

} // namespace minimpi::transport
