// Checks the arguments that describe a message.
#include "api/message_arguments.hpp"

#include "datatype/datatype.hpp"

namespace minimpi::api {
namespace {

p2p::Address checked_address(MPI_Comm handle, int rank, int tag, bool allows_wildcards) {
    Communicator& comm = communicator_from(handle);
    const std::size_t size = comm.peer_world_ranks.size();
    if (static_cast<std::size_t>(rank) >= size && rank != MPI_PROC_NULL &&
        !(allows_wildcards && rank == MPI_ANY_SOURCE)) [[unlikely]]
        fail(MPI_ERR_RANK, "there is no rank %d in a communicator of %zu", rank, size);
    if (tag < 0 && !(allows_wildcards && tag == MPI_ANY_TAG)) [[unlikely]]
        fail(MPI_ERR_TAG, "the tag %d is negative", tag);
    return {&comm, rank, tag};
}

} // namespace

p2p::Buffer message_buffer(const void* base, std::int64_t count, MPI_Datatype datatype) {
    // Programs that were written for MPICH name no type for a message of no elements.
    if (datatype == MPI_DATATYPE_NULL && count == 0) [[unlikely]]
        datatype = MPI_BYTE;
    const Datatype& type = datatype_from(datatype);
    const p2p::Buffer buffer(base, count, type);
    check_buffer(base, count, type);
    return buffer;
}

p2p::Address destination(MPI_Comm comm, int rank, int tag) {
    return checked_address(comm, rank, tag, false);
}

p2p::Address source(MPI_Comm comm, int rank, int tag) {
    return checked_address(comm, rank, tag, true);
}

void finish_blocking(p2p::Transfer& transfer, MPI_Status* status) {
    wait_for(transfer);
    const Outcome& outcome = reveal(transfer);
    write_status(status, outcome);
    require_success(outcome, nullptr);
}

} // namespace minimpi::api
