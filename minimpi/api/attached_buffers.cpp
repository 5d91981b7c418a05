// The calls that attach, flush and detach the buffer of the process or of a communicator.
#include "api/entry.hpp"
#include "p2p/buffered.hpp"

using namespace minimpi;

namespace {

p2p::AttachedBuffer& buffer_attached_to(Communicator* owner) {
    return owner ? owner->attached_buffer : p2p::process_buffer;
}

void attach_send_buffer(Communicator* owner, void* address, int size) {
    p2p::AttachedBuffer& buffer = buffer_attached_to(owner);
    require(!buffer.attached, MPI_ERR_BUFFER, "a buffer is attached already");
    const int bytes = address == MPI_BUFFER_AUTOMATIC ? 0 : size;
    require(bytes >= 0, MPI_ERR_ARG, "the buffer's size is negative");
    require(address != nullptr || bytes == 0, MPI_ERR_BUFFER, "the buffer is null");
    buffer.attached = true;
    buffer.address = address;
    buffer.bytes = bytes;
}

void flush_send_buffer(Communicator* owner) {
    Request& flush = p2p::start_flush(buffer_attached_to(owner), owner);
    wait_for(flush);
    free_request(flush);
}

void hand_out_flush(Communicator* owner, MPI_Request* request) {
    MPI_Request& handle = api::out(request);
    handle = p2p::start_flush(buffer_attached_to(owner), owner).handle();
}

void detach_send_buffer(Communicator* owner, void* address, int* size) {
    p2p::AttachedBuffer& buffer = buffer_attached_to(owner);
    api::out(static_cast<void**>(address)) = buffer.address;
    api::out(size) = buffer.bytes;
    // Another thread may send while this one waits.
    while (!buffer.entries.empty())
        flush_send_buffer(owner);
    buffer = {};
}

} // namespace

MINIMPI_EXPORT(Buffer_attach);
int PMPI_Buffer_attach(void* buffer, int size) {
    return api::call(MINIMPI_HERE, nullptr, [&] { attach_send_buffer(nullptr, buffer, size); });
}

MINIMPI_EXPORT(Buffer_detach);
int PMPI_Buffer_detach(void* buffer_addr, int* size) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { detach_send_buffer(nullptr, buffer_addr, size); });
}

MINIMPI_EXPORT(Buffer_flush);
int PMPI_Buffer_flush() {
    return api::call(MINIMPI_HERE, nullptr, [] { flush_send_buffer(nullptr); });
}

MINIMPI_EXPORT(Buffer_iflush);
int PMPI_Buffer_iflush(MPI_Request* request) {
    return api::call(MINIMPI_HERE, nullptr, [&] { hand_out_flush(nullptr, request); });
}

MINIMPI_EXPORT(Comm_attach_buffer);
int PMPI_Comm_attach_buffer(MPI_Comm comm, void* buffer, int size) {
    return api::call(MINIMPI_HERE, comm,
                     [&] { attach_send_buffer(&communicator_from(comm), buffer, size); });
}

MINIMPI_EXPORT(Comm_detach_buffer);
int PMPI_Comm_detach_buffer(MPI_Comm comm, void* buffer_addr, int* size) {
    return api::call(MINIMPI_HERE, comm,
                     [&] { detach_send_buffer(&communicator_from(comm), buffer_addr, size); });
}

MINIMPI_EXPORT(Comm_flush_buffer);
int PMPI_Comm_flush_buffer(MPI_Comm comm) {
    return api::call(MINIMPI_HERE, comm, [&] { flush_send_buffer(&communicator_from(comm)); });
}

MINIMPI_EXPORT(Comm_iflush_buffer);
int PMPI_Comm_iflush_buffer(MPI_Comm comm, MPI_Request* request) {
    return api::call(MINIMPI_HERE, comm,
                     [&] { hand_out_flush(&communicator_from(comm), request); });
}
