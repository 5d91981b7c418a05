// Chooses the route of a long message: packets, or a direct copy by one rank or by both.
//
// A direct copy leaves the lines of both buffers in the other core's cache. That is a gain if the
// same bytes are sent again. But a program that writes its buffer anew must first take each line
// back, and is then served up to twice as fast by two copies through fragments.
//
// Packets and shared copies pay only if both ranks run at once, which under a scheduler they never
// do. There they are taken now and then all the same, so that every route is explored.
#pragma once

#include <cstddef>
#include <span>

namespace minimpi::p2p {

// Both are only guesses, for speed. Call each once for a message that could go either way.
bool prefers_direct_copy(std::span<const std::byte> message);
bool prefers_shared_copy();

} // namespace minimpi::p2p
