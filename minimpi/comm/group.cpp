// Set operations on groups.
#include "comm/group.hpp"

#include "control/job.hpp"
#include "core/error.hpp"

#include <algorithm>
#include <bitset>

namespace minimpi {
namespace {

using RankSet = std::bitset<job::ranks_max>;

constinit const Group empty_group{};

WorldRanks filter_members(const Group& group, const WorldRanks& others, bool keep_shared) {
    RankSet among_others;
    for (const int world_rank : others)
        among_others[world_rank] = true;
    WorldRanks kept = group.world_ranks;
    std::erase_if(kept, [&](int world_rank) { return among_others[world_rank] != keep_shared; });
    return kept;
}

struct Selection {
    const Group& group;
    WorldRanks members;
    RankSet taken;

    void take(std::int64_t rank) {
        const int world_rank = group.world_rank_at(rank);
        if (taken[world_rank])
            fail(MPI_ERR_RANK, "rank %d is named twice", static_cast<int>(rank));
        taken[world_rank] = true;
        members.push_back(world_rank);
    }
};

} // namespace

int Group::rank_of(int world_rank) const {
    const auto found = std::ranges::find(world_ranks, world_rank);
    return found == world_ranks.end() ? MPI_UNDEFINED
                                      : static_cast<int>(found - world_ranks.begin());
}

int Group::world_rank_at(std::int64_t rank) const {
    if (rank < 0 || rank >= size())
        fail(MPI_ERR_RANK, "rank %d is not in a group of %d", static_cast<int>(rank), size());
    return world_ranks[rank];
}

Group* make_group(WorldRanks members) {
    auto* group = create<Group>();
    group->world_ranks = std::move(members);
    return group;
}

MPI_Group make_group_handle(WorldRanks members) {
    return members.empty() ? MPI_GROUP_EMPTY
                           : reinterpret_cast<MPI_Group>(make_group(std::move(members)));
}

const Group& group_from(MPI_Group handle) {
    const Group* group = handle == MPI_GROUP_EMPTY ? &empty_group : object_behind<Group>(handle);
    require(group != nullptr, MPI_ERR_GROUP, "the group is null, freed or not a group");
    return *group;
}

int compare_groups(const Group& left, const Group& right) {
    if (left.world_ranks == right.world_ranks)
        return MPI_IDENT;
    const bool same_members =
        left.size() == right.size() && members_outside(left, right.world_ranks).empty();
    return same_members ? MPI_SIMILAR : MPI_UNEQUAL;
}

WorldRanks members_within(const Group& group, const WorldRanks& others) {
    return filter_members(group, others, true);
}

WorldRanks members_outside(const Group& group, const WorldRanks& others) {
    return filter_members(group, others, false);
}

WorldRanks members_at(const Group& group, std::span<const int> ranks) {
    Selection selection{group};
    for (const int rank : ranks)
        selection.take(rank);
    return selection.members;
}

WorldRanks members_in_ranges(const Group& group, std::span<const int[3]> ranges) {
    Selection selection{group};
    for (const auto& [first, last, stride] : ranges) {
        if (stride == 0 || (stride > 0 ? first > last : first < last))
            fail(MPI_ERR_ARG, "a stride of %d does not lead from %d to %d", stride, first, last);
        for (std::int64_t rank = first; stride > 0 ? rank <= last : rank >= last; rank += stride)
            selection.take(rank);
    }
    return selection.members;
}

} // namespace minimpi
