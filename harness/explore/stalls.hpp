// Reduces buffering: finds the few ways of not buffering that could hang a behaviour.
//
// A run in which everything buffers reaches every order of matches. A deadlock that needs some
// sends to be unbuffered, or some collectives to synchronise, is a prefix of one such run. So the
// run is replayed on paper with all of them held. Where that stalls is a candidate, for a real run
// to decide; then each held operation in turn is released, and the replay goes on.
#pragma once

#include "explore/trace.hpp"

namespace mpirepro {

struct Stall {
    std::vector<Decision> holds;
    std::uint64_t identity; // equal for equal prefixes of different runs
};

// At most `stalls_max`, the earliest first.
std::vector<Stall> find_stalls(const Trace& trace, std::size_t stalls_max);

} // namespace mpirepro
