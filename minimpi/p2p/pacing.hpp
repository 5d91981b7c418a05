// Keeps a rank that waits for a stream of short messages some way behind their sender.
//
// A poll that catches up with the sender takes away the cache lines that it is about to write. From
// then on each line crosses twice, and the sender waits for it: so the stream runs at a third of
// its speed, and the receiver stays caught up.
#pragma once

#include "p2p/request.hpp"

#include <span>

namespace minimpi::p2p {

// Waits for the request. If the later ones, which the caller will wait for too, need more messages
// from its sender, it then lets about as much time pass as those take to write.
void wait_at_a_distance(const Request& request, std::span<const MPI_Request> later);

} // namespace minimpi::p2p
