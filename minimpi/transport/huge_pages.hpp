// Moves the buffers that direct copies keep using into huge pages.
//
// The kernel pins each page of such a copy, which takes a third of its time unless the pages are
// huge. A move changes no byte, but takes 1 to 5 ms for each huge page. So memory is moved only
// once that would have paid off over its copies so far.
#pragma once

#include <cstdint>

namespace minimpi::transport {

// For a buffer of this rank that is about to be copied directly, by it or by a peer.
void note_direct_use(const void* buffer, std::uint64_t bytes);

} // namespace minimpi::transport
