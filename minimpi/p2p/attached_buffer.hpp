// The buffer that a program attaches for buffered sends.
//
// Only its size is used. The transport copies what cannot leave at once, so a message frees its
// room as soon as it is sent.
#pragma once

#include "p2p/transfer.hpp"

namespace minimpi::p2p {

struct AttachedBuffer {
    void* address = nullptr;
    int bytes = 0;
    bool attached = false;
};
inline constinit AttachedBuffer attached_buffer;

inline void require_room_to_buffer(const Address& to, const Buffer& message) {
    if (to.peer == MPI_PROC_NULL || attached_buffer.address == MPI_BUFFER_AUTOMATIC)
        return;
    require(attached_buffer.attached, MPI_ERR_BUFFER, "a buffered send needs MPI_Buffer_attach");
    require(message.bytes() <= static_cast<std::uint64_t>(attached_buffer.bytes), MPI_ERR_BUFFER,
            "the message is longer than the attached buffer");
}

} // namespace minimpi::p2p
