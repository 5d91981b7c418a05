// How two groups learn of each other. Each proposes a context, and the smaller one is taken.
#include "comm/intercommunicator.hpp"

#include "coll/internal.hpp"
#include "comm/creation.hpp"
#include "control/job.hpp"
#include "p2p/internal.hpp"

#include <algorithm>

namespace minimpi {
namespace {

struct Introduction {
    Context context;
    std::int64_t size; // wide, so that no padding travels
    std::array<int, job::ranks_max> world_ranks;
};

// Returns the other group's introduction, with the context that both take.
Introduction meet_remote_leader(const Group& group, Communicator& peer_comm, int remote_leader,
                                int tag, control::Token operation) {
    peer_comm.peers().world_rank_at(remote_leader);
    const int inner_tag = creation_tag(CreationCall::intercommunicator, tag);
    Introduction ours{make_context(), group.size(), {}};
    std::ranges::copy(group.world_ranks, ours.world_ranks.begin());
    Introduction theirs{};
    Request& incoming = p2p::receive_internal(peer_comm, remote_leader, inner_tag,
                                              {&theirs, sizeof theirs}, operation);
    await_creation_message(
        p2p::send_internal(peer_comm, remote_leader, inner_tag, {&ours, sizeof ours}, operation));
    await_creation_message(incoming);
    theirs.context = std::min(ours.context, theirs.context);
    return theirs;
}

} // namespace

Communicator* create_intercommunicator(Communicator& local, int local_leader, MPI_Comm peer_comm,
                                       int remote_leader, int tag) {
    require_intracommunicator(local);
    const control::ScopedOperation operation({.kind = control::Operation::Kind::collective,
                                              .peer = local.group->world_rank_at(local_leader),
                                              .context = local.context});
    Introduction remote{};
    if (local.rank == local_leader)
        remote = meet_remote_leader(*local.group, communicator_from(peer_comm), remote_leader, tag,
                                    operation.token());
    coll::broadcast_bytes(local, &remote, sizeof remote, local_leader, operation.token());
    const WorldRanks remote_members(remote.world_ranks.begin(),
                                    remote.world_ranks.begin() + remote.size);
    require(members_within(*local.group, remote_members).empty(), MPI_ERR_COMM,
            "the two groups of an intercommunicator have members in common");
    Communicator* comm =
        make_child(local, local.group->world_ranks, remote.context, remote_members);
    coll::pass_through(*comm, operation.token());
    return comm;
}

Communicator* merge_intercommunicator(Communicator& parent, bool high) {
    require_intercommunicator(parent);
    struct Proposal {
        Context context;
        std::int64_t high;
    };
    const auto [ours, theirs] =
        coll::gather_from_both_groups(parent, Proposal{make_context(), high});
    const auto agrees = [&](const Proposal& one) { return one.high == high; };
    require(std::ranges::all_of(ours, agrees), MPI_ERR_NOT_SAME,
            "the ranks of one group disagree about `high`");
    const bool goes_first = agrees(theirs.front()) ? parent.in_first_group() : !high;
    WorldRanks members = parent.group->world_ranks;
    const WorldRanks& others = parent.peers().world_ranks;
    members.insert(goes_first ? members.end() : members.begin(), others.begin(), others.end());
    return make_child(parent, members, std::min(ours.front().context, theirs.front().context));
}

} // namespace minimpi
