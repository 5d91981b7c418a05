// How the members of a new communicator agree on its group and context. Its rank 0 makes the
// context.
#include "comm/creation.hpp"

#include "coll/collective.hpp"
#include "coll/internal.hpp"
#include "comm/error_handler.hpp"
#include "core/process.hpp"
#include "p2p/internal.hpp"

#include <algorithm>

namespace minimpi {
namespace {

Communicator* make_child(const Communicator& parent, const WorldRanks& members, Context context) {
    auto* comm = create<Communicator>();
    comm->handle = comm;
    comm->group = make_group(members);
    comm->context = context;
    comm->rank = comm->group->rank_of(process.rank);
    set_error_handler(*comm, parent.error_handler);
    return comm;
}

void require_subgroup(const Communicator& parent, const Group& group) {
    require(members_outside(group, parent.group->world_ranks).empty(), MPI_ERR_GROUP,
            "the group has members outside the communicator");
}

bool includes_this_process(const Group& group) {
    return group.rank_of(process.rank) != MPI_UNDEFINED;
}

// The parent's other ranks take no part, so this cannot be one of its collectives.
Context spread_context(Communicator& parent, const Group& group, int tag,
                       control::Token operation) {
    const int inner_tag = coll::collective_tags + tag % coll::collective_tags;
    const auto await_message = [](Request& message) {
        wait_for(message);
        free_request(message);
    };
    Context context = make_context();
    const p2p::Buffer buffer(&context, sizeof context);
    const int leader = parent.group->rank_of(group.world_ranks.front());
    if (parent.rank != leader)
        await_message(p2p::receive_internal(parent, leader, inner_tag, buffer, operation));
    else
        for (const int member : std::span(group.world_ranks).subspan(1))
            await_message(p2p::send_internal(parent, parent.group->rank_of(member), inner_tag,
                                             buffer, operation));
    return context;
}

} // namespace

Communicator* duplicate_communicator(Communicator& parent, control::Token part_of) {
    Context context = make_context();
    coll::broadcast_bytes(parent, &context, sizeof context, 0, part_of);
    return make_child(parent, parent.group->world_ranks, context);
}

Communicator* split_communicator(Communicator& parent, int color, int key) {
    if (color < 0 && color != MPI_UNDEFINED)
        fail(MPI_ERR_ARG, "the color %d is negative and not MPI_UNDEFINED", color);
    struct Applicant {
        Context context;
        std::int64_t color; // wide, so that no padding travels
        int key;
        int rank;
    };
    auto applicants =
        coll::allgather_values(parent, Applicant{make_context(), color, key, parent.rank});
    if (color == MPI_UNDEFINED)
        return nullptr;
    std::erase_if(applicants, [&](const Applicant& other) { return other.color != color; });
    std::ranges::sort(applicants, {},
                      [](const Applicant& one) { return std::pair(one.key, one.rank); });
    WorldRanks members(applicants.size());
    std::ranges::transform(applicants, members.begin(), [&](const Applicant& one) {
        return parent.group->world_ranks[one.rank];
    });
    return make_child(parent, members, applicants.front().context);
}

Communicator* create_communicator(Communicator& parent, const Group& group) {
    require_subgroup(parent, group);
    const auto contexts = coll::allgather_values(parent, make_context());
    if (!includes_this_process(group))
        return nullptr;
    const int leader = parent.group->rank_of(group.world_ranks.front());
    return make_child(parent, group.world_ranks, contexts[leader]);
}

Communicator* create_communicator_among(Communicator& parent, const Group& group, int tag) {
    require_subgroup(parent, group);
    if (tag < 0)
        fail(MPI_ERR_TAG, "the tag %d is negative", tag);
    if (!includes_this_process(group))
        return nullptr;
    // The odd context tells a scheduler that the parent's other ranks do not enter this one.
    const control::ScopedOperation operation({.kind = control::Operation::Kind::collective,
                                              .tag = tag,
                                              .context = parent.collective_context()});
    Communicator* comm = make_child(parent, group.world_ranks,
                                    spread_context(parent, group, tag, operation.token()));
    coll::pass_through(*comm, operation.token());
    return comm;
}

} // namespace minimpi
