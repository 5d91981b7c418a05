// Counts ranks in at a meeting; the last to arrive wakes the others.
#include "transport/meeting.hpp"

#include "control/seams.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"
#include "transport/segment.hpp"
#include "transport/transport.hpp"

namespace minimpi::transport {

void meet_all_ranks(control::Token operation) {
    const std::uint32_t meeting = ++doorbell_of(process.rank).meetings_joined;
    const std::uint32_t arrivals_needed = meeting * process.size;
    if (++meeting_arrivals() == arrivals_needed)
        for (int rank = 0; rank < process.size; ++rank)
            ring_doorbell(rank);
    wait_until([&] { return meeting_arrivals() >= arrivals_needed; },
               [&] {
                   for (int rank = 0; rank < process.size; ++rank)
                       if (doorbell_of(rank).meetings_joined < meeting)
                           control::awaits(operation, rank);
               });
    // Take in what the others sent before they arrived.
    while (minimpi::progress()) {
    }
}

} // namespace minimpi::transport
