// Chooses between packets and direct copies for the long messages to each receiver.
//
// Packets copy twice, but win while the two cores share a fast cache, because the kernel's copy is
// slow. Between distant cores they lose by far. Which holds changes as ranks, or the cores of a
// virtual machine, move: so now and then a message goes in packets, and the sender, whose
// share is the slower, times its copies.
#pragma once

#include "p2p/transfer.hpp"

namespace minimpi::p2p {

enum class Route : std::uint8_t { packets, timed_packets, direct };

// For a message that could go either way.
Route choose_route(int receiver, std::uint64_t bytes);

// The payload of a timed message, which is contiguous.
transport::Payload timed_payload(const Send& send);
void end_trial(int receiver);

} // namespace minimpi::p2p
