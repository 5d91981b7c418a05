// What origins and targets say to each other.
//
// An origin counts the transfers that it releases to a target, and the target counts those that it
// has applied. A request to complete them names the count, so it may travel ahead of them. Results
// return in the order of their transfers, and so before the acknowledgement. A result also says
// that all transfers up to its own are applied.
//
// On a direct window only `post` and `complete` travel, and `complete` has no ticket.
#pragma once

#include <cstdint>

namespace minimpi::rma {

enum class Action : std::uint8_t {
    // Transfers. The payload is the prefix, then the origin's packed data.
    put,
    get,
    accumulate,
    get_accumulate,
    compare_and_swap,
    // Requests to complete transfers, each answered by `acknowledge`.
    flush,
    unlock,
    complete,
    acknowledge,
    lock_shared,
    lock_exclusive,
    grant,
    post,
    refusal, // of a transfer to memory that is not attached, ahead of its empty result
    result,  // the only one that travels as PacketKind::rma_data
};

struct Header {
    Action action = Action::put;
    std::uint8_t op = 0;      // a predefined handle
    std::uint16_t type = 0;   // a predefined handle, or 0 if the prefix describes the target's type
    std::int32_t sender = 0;  // its rank in the window
    std::uint32_t slot = 0;   // of the window, at the receiver
    std::uint32_t ticket = 0; // pairs a request with its acknowledgement; 0 asks for none
    std::uint64_t amount = 0; // the bytes of a result, or the transfers to complete
    std::int64_t offset = 0;  // in the window, in bytes
    std::uint64_t prefix_bytes = 0; // a description, or the value to compare with
};

} // namespace minimpi::rma
