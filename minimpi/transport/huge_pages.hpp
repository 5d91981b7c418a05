// Moves the buffers that direct copies keep using into huge pages.
//
// The kernel pins each page of such a copy, which takes a third of its time unless the pages are
// huge. A move changes no byte, but takes as long as copying 10 to 50 MB. So a rank spends no
// more time on moves than they would have saved on its copies so far.
#pragma once

#include <cstdint>

namespace minimpi::transport {

// For a buffer of this rank that is about to be copied directly, by it or by a peer.
void note_direct_use(const void* buffer, std::uint64_t bytes);

} // namespace minimpi::transport
