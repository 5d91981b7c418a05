// A group of processes with a space of messages of its own.
#pragma once

#include "comm/group.hpp"
#include "core/error.hpp"

#include <mpi.h>

namespace minimpi {

// The same on all ranks of a communicator, and unique in the job. It is even: the odd number after
// it carries the messages inside collectives.
using Context = std::uint64_t;

struct Communicator : ErrorScope {
    static constexpr ObjectKind object_kind = ObjectKind::communicator;

    Group* group = nullptr; // holds a reference
    Context context = 0;
    int rank = 0;
    bool freed = false; // by the program; unfinished operations may still hold it
    // All members count alike, and so agree on each collective's tag without a message.
    std::uint32_t collectives_made = 0;
    std::uint32_t persistent_collectives_made = 0;

    Communicator() = default;
    Communicator(const Communicator&) = delete;
    Communicator& operator=(const Communicator&) = delete;
    ~Communicator();

    int size() const { return group->size(); }
    // The processes that point-to-point ranks name.
    const Group& peers() const { return *group; }
    int world_rank_of(int peer) const { return peers().world_ranks[peer]; }
    Context collective_context() const { return context + 1; }
};

// Both exist from MPI_Init on.
Communicator& world_communicator();
Communicator& self_communicator();

// Null for a bad handle.
Communicator* find_communicator(MPI_Comm handle);
// Fails with MPI_ERR_COMM for a bad handle.
Communicator& communicator_from(MPI_Comm handle);

// One that no other call, on any rank, returns. One member makes it and tells the others.
Context make_context();

} // namespace minimpi
