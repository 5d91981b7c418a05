// Checks the arguments that describe a message.
#pragma once

#include "api/entry.hpp"
#include "p2p/transfer.hpp"

namespace minimpi::api {

// Checks the count, the datatype and the pointer.
p2p::Buffer message_buffer(const void* base, std::int64_t count, MPI_Datatype datatype);

// Every tag from 0 to INT_MAX is legal.
p2p::Address destination(MPI_Comm comm, int rank, int tag);
p2p::Address source(MPI_Comm comm, int rank, int tag);

enum class Lifetime : bool { one_use, persistent };

// Makes a request for the program, and starts it unless it is persistent.
template <class T, class... Arguments>
void hand_out(MPI_Request* handle, Lifetime lifetime, const Arguments&... arguments) {
    out(handle) = MPI_REQUEST_NULL;
    T& request = make_request<T>(arguments...);
    request.persistent = lifetime == Lifetime::persistent;
    try {
        if (!request.persistent)
            request.start();
    } catch (const Error&) {
        free_request(request);
        throw;
    }
    *handle = request.handle();
}

// Waits for the transfer of a blocking call, writes its status, and throws its error.
void finish_blocking(p2p::Transfer& transfer, MPI_Status* status);

} // namespace minimpi::api
