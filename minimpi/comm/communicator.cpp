// The predefined communicators, and the way from a handle to a communicator.
#include "comm/communicator.hpp"

#include "coll/attendance.hpp"
#include "comm/error_handler.hpp"
#include "core/component.hpp"
#include "core/process.hpp"

#include <bit>
#include <numeric>

namespace minimpi {
namespace {

// A context is its maker's world rank plus one, above a serial number. The world has no maker.
constexpr int context_serial_bits = context_bits - std::bit_width(unsigned{job::ranks_max});
constexpr Context world_context = 2;

Communicator* the_world = nullptr;
Communicator* the_self = nullptr;
Context contexts_made = 0;

Communicator* make_predefined(MPI_Comm handle, Context context, int first_rank, int size) {
    auto* comm = create<Communicator>();
    comm->handle = handle;
    comm->error_handler = MPI_ERRORS_ARE_FATAL;
    comm->context = context;
    comm->rank = process.rank - first_rank;
    comm->group = create<Group>();
    comm->group->world_ranks.resize(size);
    std::iota(comm->group->world_ranks.begin(), comm->group->world_ranks.end(), first_rank);
    comm->peer_world_ranks = comm->group->world_ranks;
    return comm;
}

int open_communicators() {
    the_world = make_predefined(MPI_COMM_WORLD, world_context, 0, process.size);
    the_self = make_predefined(MPI_COMM_SELF, make_context(), process.rank, 1);
    the_world->name = "MPI_COMM_WORLD";
    the_self->name = "MPI_COMM_SELF";
    return MPI_SUCCESS;
}

void close_communicators() {
    release(the_self);
    release(the_world);
}

} // namespace

extern const Component communicator_component{"comm", "predefined", open_communicators,
                                              close_communicators, nullptr};

[[gnu::noinline]] Communicator::~Communicator() {
    if (context != no_context)
        coll::Attendance(*this, 0).leave();
    for (Group* held : {group, remote_group, both_groups})
        if (held)
            release(held);
    release_error_handler(error_handler);
}

Communicator& world_communicator() {
    return *the_world;
}

Communicator& self_communicator() {
    return *the_self;
}

Communicator* find_communicator(MPI_Comm handle) {
    if (handle == MPI_COMM_WORLD) [[likely]]
        return the_world;
    return handle == MPI_COMM_SELF ? the_self : object_behind<Communicator>(handle);
}

Communicator& communicator_from(MPI_Comm handle) {
    Communicator* comm = find_communicator(handle);
    require(comm != nullptr && !comm->freed, MPI_ERR_COMM,
            "the communicator is null, freed or not a communicator");
    require(comm->context != no_context, MPI_ERR_COMM,
            "the MPI_Comm_idup that makes the communicator is not complete");
    return *comm;
}

void require_intracommunicator(const Communicator& comm) {
    require(!comm.is_inter(), MPI_ERR_COMM, "this call does not take an intercommunicator");
}

void require_intercommunicator(const Communicator& comm) {
    require(comm.is_inter(), MPI_ERR_COMM, "this call needs an intercommunicator");
}

Context make_context() {
    return static_cast<Context>(process.rank + 1) << context_serial_bits | 2 * ++contexts_made;
}

} // namespace minimpi
