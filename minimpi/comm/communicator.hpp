// A group of processes with a space of messages of its own.
#pragma once

#include "attribute/attributes.hpp"
#include "comm/group.hpp"
#include "core/error.hpp"
#include "info/info.hpp"
#include "p2p/attached_buffer.hpp"

#include <memory>
#include <mpi.h>

namespace minimpi {

// The same on all ranks of a communicator, and unique in the job. It is even: the odd number after
// it carries the point-to-point messages inside collectives.
using Context = std::uint64_t;
// The rest of the word is free for a rank.
inline constexpr int context_bits = 54;
// Of a duplicate whose context has yet to arrive.
inline constexpr Context no_context = 0;

struct Topology;

struct Communicator : ErrorScope {
    static constexpr ObjectKind object_kind = ObjectKind::communicator;

    // It holds a reference to each. Only an intercommunicator has the last two.
    Group* group = nullptr;
    Group* remote_group = nullptr;
    Group* both_groups = nullptr;          // in the same order on all members
    std::span<const int> peer_world_ranks; // those of peers(), which every message looks up
    Context context = no_context;
    int rank = 0;
    bool freed = false; // by the program; unfinished operations may still hold it
    // All members count alike, and so agree on each collective's tag without a message.
    std::uint32_t collectives_made = 0;
    std::uint32_t persistent_collectives_made = 0;
    p2p::AttachedBuffer attached_buffer;

    std::shared_ptr<const Topology> topology;
    Attributes attributes;
    Hints hints;
    std::string name;

    Communicator() = default;
    Communicator(const Communicator&) = delete;
    Communicator& operator=(const Communicator&) = delete;
    ~Communicator();

    int size() const { return group->size(); }
    bool is_inter() const { return remote_group != nullptr; }
    // The processes that point-to-point ranks name.
    const Group& peers() const { return is_inter() ? *remote_group : *group; }
    int world_rank_of(int peer) const { return peer_world_ranks[peer]; }
    Context collective_context() const { return context + 1; }

    // The processes that take part in a collective, and this one's place among them.
    const Group& members() const { return is_inter() ? *both_groups : *group; }
    bool in_first_group() const { return members().world_ranks[0] == group->world_ranks[0]; }
    int member_rank() const { return in_first_group() ? rank : remote_group->size() + rank; }

    AttributeOwner as_owner() const { return {object_kind, handle}; }
};

// Both exist from MPI_Init on.
Communicator& world_communicator();
Communicator& self_communicator();

// Null for a bad handle.
Communicator* find_communicator(MPI_Comm handle);
// Fails with MPI_ERR_COMM for a bad handle.
Communicator& communicator_from(MPI_Comm handle);
// Both fail with MPI_ERR_COMM.
void require_intracommunicator(const Communicator& comm);
void require_intercommunicator(const Communicator& comm);

// One that no other call, on any rank, returns. One member makes it and tells the others.
Context make_context();

} // namespace minimpi
