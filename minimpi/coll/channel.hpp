// The messages inside collectives. They need no request, no wildcard and no choice.
//
// A message goes to the oldest receive that names its sender, context and tag, or else waits in a
// copy. Of a long one only the opening leaves at once. Its receive answers that with a clearance,
// which travels while the opening is still being copied, and then the rest follows.
#pragma once

#include "coll/step.hpp"
#include "comm/communicator.hpp"
#include "datatype/kernels.hpp"
#include "p2p/status.hpp"

namespace minimpi::coll {

// The messages of one run of a collective.
struct Traffic {
    Context context = no_context;
    std::uint32_t tag = 0;
    int in_flight = 0;
    datatype::Kernel kernel = nullptr; // for receives that combine
    Outcome outcome;                   // empty, or that of the first message that was too long
};

// Neither waits. The step counts as in flight until it is over, and must not move meanwhile.
void start_send(Step& step, Traffic& traffic);
void start_receive(Step& step, Traffic& traffic);

void open_channel();
void close_channel();

} // namespace minimpi::coll
