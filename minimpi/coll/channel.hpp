// The messages inside collectives. They need no request, no wildcard and no choice.
//
// A message goes to the oldest receive that names its sender, context and tag, or else waits in a
// copy. A long one takes one of two forms. In a reduction, only its opening leaves at once. Its
// receive answers that with a clearance, which travels while the opening is still being combined,
// and then the rest follows. Any other is only announced, and a point-to-point message carries it,
// since that can copy straight from process to process.
#pragma once

#include "coll/step.hpp"
#include "comm/communicator.hpp"
#include "datatype/kernels.hpp"
#include "p2p/status.hpp"

namespace minimpi::coll {

// Carriers have tags below this. The rest serve comm/creation.hpp.
inline constexpr int collective_tags = 1 << 30;

// The messages of one run of a collective.
struct Traffic {
    Communicator* comm = nullptr;
    Context context = no_context;
    std::uint32_t tag = 0;
    int in_flight = 0; // not counting those that are carried
    List<Step> carried;
    datatype::Kernel kernel = nullptr; // for receives that combine
    Outcome outcome;                   // empty, or that of the first message that was too long

    bool is_over() const { return in_flight == 0 && (carried.empty() || carriers_are_complete()); }
    bool carriers_are_complete() const;
    void free_carriers();
};

// Neither waits. The step counts as in flight until it is over, and must not move meanwhile.
void start_send(Step& step, Traffic& traffic);
void start_receive(Step& step, Traffic& traffic);

// A short cut for a caller that is about to wait. False if no short message comes next, and soon.
bool take_next_message();

void open_channel();
void close_channel();

} // namespace minimpi::coll
