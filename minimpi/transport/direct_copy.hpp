// Copies straight from one rank's memory to another's, where the system allows that.
#pragma once

#include <cstdint>

namespace minimpi::transport {

// Call it before a packet tells a peer of an address. False if the user has turned these copies
// off.
bool offer_direct_copies();

// False once a copy with this peer has failed.
bool may_copy_directly(int peer);

// The peer has offered. After a failure, some of the bytes may have been copied.
bool copy_from_peer(int peer, const void* theirs, void* ours, std::uint64_t bytes);
bool copy_to_peer(int peer, void* theirs, const void* ours, std::uint64_t bytes);

} // namespace minimpi::transport
