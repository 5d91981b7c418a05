// Buffered sends, and the flushes that wait for them.
#pragma once

#include "p2p/attached_buffer.hpp"
#include "p2p/transfer.hpp"

namespace minimpi::p2p {

// Fails with MPI_ERR_BUFFER unless the send's buffer has room for it.
void require_room_to_buffer(const Send& send);
// Sends a copy under the same token, and completes the original.
void send_copy(Send& original);

// Completes once the messages that are in the buffer now have left it. `owner` may be null.
Request& start_flush(AttachedBuffer& buffer, Communicator* owner);

} // namespace minimpi::p2p
