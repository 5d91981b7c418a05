// An ordered set of processes.
#pragma once

#include "core/object.hpp"

#include <mpi.h>
#include <span>
#include <vector>

namespace minimpi {

using WorldRanks = std::vector<int>;

struct Group : Object {
    static constexpr ObjectKind object_kind = ObjectKind::group;

    WorldRanks world_ranks;

    int size() const { return static_cast<int>(world_ranks.size()); }
    // MPI_UNDEFINED for a process outside the group.
    int rank_of(int world_rank) const;
    // Fails with MPI_ERR_RANK for a rank outside the group.
    int world_rank_at(std::int64_t rank) const;
};

// The caller holds the one reference.
Group* make_group(WorldRanks members);
// A handle for the program, which is MPI_GROUP_EMPTY if there are no members.
MPI_Group make_group_handle(WorldRanks members);
// Fails with MPI_ERR_GROUP for a bad handle.
const Group& group_from(MPI_Group handle);

// MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL.
int compare_groups(const Group& left, const Group& right);

// Both keep the order of `group`.
WorldRanks members_within(const Group& group, const WorldRanks& others);
WorldRanks members_outside(const Group& group, const WorldRanks& others);
// Both fail with MPI_ERR_RANK unless the ranks are distinct and in the group.
WorldRanks members_at(const Group& group, std::span<const int> ranks);
WorldRanks members_in_ranges(const Group& group, std::span<const int[3]> ranges);

} // namespace minimpi
