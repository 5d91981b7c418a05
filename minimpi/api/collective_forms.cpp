// What the entry points of all collectives share.
#include "api/collective_forms.hpp"

#include "p2p/request.hpp"

namespace minimpi::api {

[[gnu::noinline, gnu::flatten]] void run_on_handle(MPI_Comm comm, coll::Call repeated,
                                                   coll::Plan plan) {
    coll::run_blocking(communicator_from(comm), plan, control::no_token, repeated);
}

int start_collective(Site site, MPI_Comm comm, MPI_Request* request, coll::Call repeated,
                     coll::Plan plan) {
    return call(site, comm, [&] {
        out(request) = MPI_REQUEST_NULL;
        *request = coll::start_nonblocking(communicator_from(comm), plan, repeated).handle();
    });
}

int init_collective(Site site, MPI_Comm comm, MPI_Request* request, coll::Plan plan) {
    return call(site, comm, [&] {
        out(request) = MPI_REQUEST_NULL;
        *request = coll::make_persistent(communicator_from(comm), plan).handle();
    });
}

bool take_root(coll::Schedule& schedule, int root) {
    const bool between_groups = schedule.comm.is_inter();
    if (between_groups && (root == MPI_ROOT || root == MPI_PROC_NULL)) {
        schedule.root = root == MPI_ROOT ? process.rank : control::no_peer;
        return root == MPI_ROOT;
    }
    if (root < 0 || root >= schedule.size)
        fail(MPI_ERR_ROOT, "the root %d is not in a %s of %d", root,
             between_groups ? "remote group" : "communicator", schedule.size);
    schedule.root = schedule.comm.world_rank_of(root);
    return !between_groups && root == schedule.rank;
}

coll::Block checked_block(const void* buffer, std::int64_t count, MPI_Datatype datatype) {
    coll::Block block{const_cast<void*>(buffer), count, datatype_from(datatype)};
    if (block.bytes() != 0) {
        require(buffer != MPI_IN_PLACE, MPI_ERR_BUFFER,
                "MPI_IN_PLACE is not allowed for this buffer on this rank");
        check_buffer(buffer, count, *block.type);
    }
    return block;
}

// Two null buffers are MPI_BOTTOM, and their datatypes may keep them apart.
void require_distinct_buffers(const void* sendbuf, const void* recvbuf, std::uint64_t bytes) {
    require(sendbuf != recvbuf || sendbuf == nullptr || bytes == 0, MPI_ERR_BUFFER,
            "the send and receive buffers are the same: pass MPI_IN_PLACE");
}

} // namespace minimpi::api
