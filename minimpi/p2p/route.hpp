// Chooses between packets and a direct copy for a long message.
//
// A direct copy leaves the lines of both buffers in the other core's cache. That is a gain if the
// same bytes are sent again. But a program that writes its buffer anew must first take each line
// back, and is then served up to twice as fast by two copies through fragments.
#pragma once

#include <cstddef>
#include <span>

namespace minimpi::p2p {

// Only a guess, for speed. Call it once for each message that could go either way.
bool prefers_direct_copy(std::span<const std::byte> message);

} // namespace minimpi::p2p
