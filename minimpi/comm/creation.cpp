// How the members of a new communicator agree on its group and context. Its rank 0 makes the
// context.
#include "comm/creation.hpp"

#include "coll/channel.hpp"
#include "coll/internal.hpp"
#include "comm/error_handler.hpp"
#include "core/process.hpp"
#include "p2p/internal.hpp"

#include <algorithm>

namespace minimpi {
namespace {

struct Applicant {
    Context context;
    std::int64_t color; // wide, so that no padding travels
    int key;
    int rank;
};

// Leaves those of one color, in their new order, and returns their world ranks.
WorldRanks admit(std::vector<Applicant>& applicants, int color, const Group& group) {
    std::erase_if(applicants, [&](const Applicant& other) { return other.color != color; });
    std::ranges::sort(applicants, {},
                      [](const Applicant& one) { return std::pair(one.key, one.rank); });
    WorldRanks members(applicants.size());
    std::ranges::transform(applicants, members.begin(),
                           [&](const Applicant& one) { return group.world_ranks[one.rank]; });
    return members;
}

Communicator* split_intercommunicator(Communicator& parent, const Applicant& applicant) {
    const auto color = static_cast<int>(applicant.color);
    auto [ours, theirs] = coll::gather_from_both_groups(parent, applicant);
    const WorldRanks remote_members = admit(theirs, color, parent.peers());
    if (color == MPI_UNDEFINED || remote_members.empty())
        return nullptr;
    const WorldRanks members = admit(ours, color, *parent.group);
    return make_child(parent, members, std::min(ours.front().context, theirs.front().context),
                      remote_members);
}

void require_subgroup(const Communicator& parent, const Group& group) {
    require(members_outside(group, parent.group->world_ranks).empty(), MPI_ERR_GROUP,
            "the group has members outside the communicator");
}

bool includes_this_process(const Group& group) {
    return group.rank_of(process.rank) != MPI_UNDEFINED;
}

// The parent's other ranks take no part, so this cannot be one of its collectives.
Context spread_context(Communicator& parent, const Group& group, int inner_tag,
                       control::Token operation) {
    Context context = make_context();
    const p2p::Buffer buffer(&context, sizeof context);
    const int leader = parent.group->rank_of(group.world_ranks.front());
    if (parent.rank != leader)
        await_creation_message(p2p::receive_internal(parent, leader, inner_tag, buffer, operation));
    else
        for (const int member : std::span(group.world_ranks).subspan(1))
            await_creation_message(p2p::send_internal(parent, parent.group->rank_of(member),
                                                      inner_tag, buffer, operation));
    return context;
}

} // namespace

Communicator* make_child(const Communicator& parent, const WorldRanks& members, Context context,
                         const WorldRanks& remote_members) {
    auto* comm = create<Communicator>();
    comm->handle = comm;
    comm->group = make_group(members);
    comm->context = context;
    comm->rank = comm->group->rank_of(process.rank);
    set_error_handler(*comm, parent.error_handler);
    if (!remote_members.empty()) {
        comm->remote_group = make_group(remote_members);
        const auto [first, second] = std::minmax(members, remote_members);
        comm->both_groups = make_group(first);
        std::ranges::copy(second, std::back_inserter(comm->both_groups->world_ranks));
    }
    comm->peer_world_ranks = comm->peers().world_ranks;
    return comm;
}

int creation_tag(CreationCall call, int tag) {
    if (tag < 0)
        fail(MPI_ERR_TAG, "the tag %d is negative", tag);
    constexpr int tags_per_call = coll::collective_tags / 2;
    return coll::collective_tags + static_cast<int>(call) * tags_per_call + tag % tags_per_call;
}

void await_creation_message(Request& message) {
    wait_for(message);
    free_request(message);
}

Communicator* split_communicator(Communicator& parent, int color, int key) {
    if (color < 0 && color != MPI_UNDEFINED)
        fail(MPI_ERR_ARG, "the color %d is negative and not MPI_UNDEFINED", color);
    const Applicant applicant{make_context(), color, key, parent.rank};
    if (parent.is_inter())
        return split_intercommunicator(parent, applicant);
    auto applicants = coll::allgather_values(parent, applicant);
    if (color == MPI_UNDEFINED)
        return nullptr;
    const WorldRanks members = admit(applicants, color, *parent.group);
    return make_child(parent, members, applicants.front().context);
}

Communicator* create_communicator(Communicator& parent, const Group& group) {
    require_subgroup(parent, group);
    if (parent.is_inter())
        return split_communicator(parent, includes_this_process(group) ? 0 : MPI_UNDEFINED,
                                  group.rank_of(process.rank));
    const auto contexts = coll::allgather_values(parent, make_context());
    if (!includes_this_process(group))
        return nullptr;
    const int leader = parent.group->rank_of(group.world_ranks.front());
    return make_child(parent, group.world_ranks, contexts[leader]);
}

Communicator* create_communicator_among(Communicator& parent, const Group& group, int tag) {
    require_subgroup(parent, group);
    require_intracommunicator(parent);
    const int inner_tag = creation_tag(CreationCall::group, tag);
    if (!includes_this_process(group))
        return nullptr;
    // The odd context tells a scheduler that the parent's other ranks do not enter this one.
    const control::ScopedOperation operation({.kind = control::Operation::Kind::collective,
                                              .tag = tag,
                                              .context = parent.collective_context()});
    Communicator* comm = make_child(parent, group.world_ranks,
                                    spread_context(parent, group, inner_tag, operation.token()));
    coll::pass_through(*comm, operation.token());
    return comm;
}

} // namespace minimpi
