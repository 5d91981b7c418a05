// The buffer that a program attaches for buffered sends, to the process or to a communicator.
//
// As in the standard's model, a message takes room until a standard send of its copy completes.
// Only the buffer's size is used: the copies lie on the heap.
#pragma once

#include "core/list.hpp"

#include <cstdint>

namespace minimpi {
struct Request;
}

namespace minimpi::p2p {

// A message in the buffer, or a flush that waits for the messages ahead of it.
struct BufferEntry {
    Link<BufferEntry> link;
    Request* request = nullptr;
    bool is_flush = false;
};

struct AttachedBuffer {
    bool attached = false;
    void* address = nullptr;
    int bytes = 0;
    std::uint64_t bytes_used = 0;
    List<BufferEntry> entries; // oldest first, and that one is a message
};

// For communicators that have none of their own.
inline constinit AttachedBuffer process_buffer;

} // namespace minimpi::p2p
