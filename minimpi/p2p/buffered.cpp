// Keeps account of the messages in an attached buffer.
#include "p2p/buffered.hpp"

#include "core/progress.hpp"
#include "p2p/protocol.hpp"

namespace minimpi::p2p {
namespace {

struct BufferedCopy : Send {
    using Send::Send;

    std::byte* copy = nullptr;
    AttachedBuffer* home = nullptr;
    BufferEntry entry;
};

struct BufferFlush : Request {
    BufferEntry entry;
};

AttachedBuffer& buffer_for(const Send& send) {
    AttachedBuffer& own = send.address.comm->attached_buffer;
    return own.attached ? own : process_buffer;
}

void leave_buffer(Request& request) {
    auto& message = static_cast<BufferedCopy&>(request);
    List<BufferEntry>& entries = message.home->entries;
    message.home->bytes_used -= message.buffer.bytes();
    entries.remove(message.entry);
    while (!entries.empty() && entries.front()->is_flush) {
        BufferEntry& flush = *entries.front();
        entries.remove(flush);
        complete(*flush.request);
    }
    delete[] message.copy;
    dispose_transfer(message);
}

void name_receivers_ahead(const Request& request) {
    for (const BufferEntry* ahead = &static_cast<const BufferFlush&>(request).entry; ahead;
         ahead = ahead->link.previous)
        if (!ahead->is_flush)
            control::awaits(request.token, static_cast<const Send*>(ahead->request)->world_peer);
}

void release_flush_owner(Request& request) {
    if (request.scope)
        release(static_cast<Communicator*>(request.scope));
}

constexpr RequestMethods buffered_copy_methods{.dispose = leave_buffer};
constexpr RequestMethods buffer_flush_methods{.name_awaited = name_receivers_ahead,
                                              .dispose = release_flush_owner};

} // namespace

void require_room_to_buffer(const Send& send) {
    const AttachedBuffer& buffer = buffer_for(send);
    if (send.address.peer == MPI_PROC_NULL || buffer.address == MPI_BUFFER_AUTOMATIC)
        return;
    require(buffer.attached, MPI_ERR_BUFFER, "a buffered send needs MPI_Buffer_attach");
    const auto room = [&] { return buffer.bytes - buffer.bytes_used; };
    while (send.buffer.bytes() > room())
        if (!progress())
            fail(MPI_ERR_BUFFER,
                 "a message of %lu bytes does not fit in the attached buffer, where %lu of %d "
                 "bytes are free",
                 send.buffer.bytes(), room(), buffer.bytes);
}

void send_copy(Send& original) {
    const std::uint64_t bytes = original.buffer.bytes();
    auto copy = original.buffer.packed_copy();
    auto& message = make_request<BufferedCopy>(original.address, Buffer(copy.get(), bytes),
                                               SendMode::buffered, Origin::request);
    message.methods = &buffered_copy_methods;
    message.token = original.token;
    message.serial = original.serial;
    message.abandoned = true;
    message.copy = copy.release();
    message.home = &buffer_for(original);
    message.home->bytes_used += bytes;
    message.entry.request = &message;
    message.home->entries.push_back(message.entry);
    start(message);
    send_standard(message);
    complete(original);
}

Request& start_flush(AttachedBuffer& buffer, Communicator* owner) {
    auto& flush = make_request<BufferFlush>();
    flush.methods = &buffer_flush_methods;
    flush.scope = owner;
    if (owner)
        owner->retain();
    start(flush);
    flush.entry = {{}, &flush, true};
    if (buffer.entries.empty())
        complete(flush);
    else
        buffer.entries.push_back(flush.entry);
    return flush;
}

} // namespace minimpi::p2p
