// The MPI_Group_ calls.
#include "api/entry.hpp"
#include "comm/group.hpp"

using namespace minimpi;

namespace {

// For the calls that make a group of some members of another.
template <class Select>
int derive_group(api::Site site, MPI_Group source, MPI_Group* result, Select select) {
    return api::call(site, nullptr, [&] {
        MPI_Group& handle = api::out(result);
        handle = make_group_handle(select(group_from(source)));
    });
}

} // namespace

MINIMPI_EXPORT(Group_size);
int PMPI_Group_size(MPI_Group group, int* size) {
    return api::call(MINIMPI_HERE, nullptr, [&] { api::out(size) = group_from(group).size(); });
}

MINIMPI_EXPORT(Group_rank);
int PMPI_Group_rank(MPI_Group group, int* rank) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { api::out(rank) = group_from(group).rank_of(process.rank); });
}

MINIMPI_EXPORT(Group_translate_ranks);
int PMPI_Group_translate_ranks(MPI_Group group1, int n, const int ranks1[], MPI_Group group2,
                               int ranks2[]) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const Group& from = group_from(group1);
        const Group& to = group_from(group2);
        auto translated = api::array(ranks2, n).begin();
        for (const int rank : api::array(ranks1, n))
            *translated++ = rank == MPI_PROC_NULL ? rank : to.rank_of(from.world_rank_at(rank));
    });
}

MINIMPI_EXPORT(Group_compare);
int PMPI_Group_compare(MPI_Group group1, MPI_Group group2, int* result) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        api::out(result) = compare_groups(group_from(group1), group_from(group2));
    });
}

MINIMPI_EXPORT(Group_union);
int PMPI_Group_union(MPI_Group group1, MPI_Group group2, MPI_Group* newgroup) {
    return derive_group(MINIMPI_HERE, group1, newgroup, [&](const Group& first) {
        WorldRanks members = members_outside(group_from(group2), first.world_ranks);
        members.insert(members.begin(), first.world_ranks.begin(), first.world_ranks.end());
        return members;
    });
}

MINIMPI_EXPORT(Group_intersection);
int PMPI_Group_intersection(MPI_Group group1, MPI_Group group2, MPI_Group* newgroup) {
    return derive_group(MINIMPI_HERE, group1, newgroup, [&](const Group& first) {
        return members_within(first, group_from(group2).world_ranks);
    });
}

MINIMPI_EXPORT(Group_difference);
int PMPI_Group_difference(MPI_Group group1, MPI_Group group2, MPI_Group* newgroup) {
    return derive_group(MINIMPI_HERE, group1, newgroup, [&](const Group& first) {
        return members_outside(first, group_from(group2).world_ranks);
    });
}

MINIMPI_EXPORT(Group_incl);
int PMPI_Group_incl(MPI_Group group, int n, const int ranks[], MPI_Group* newgroup) {
    return derive_group(MINIMPI_HERE, group, newgroup, [&](const Group& source) {
        return members_at(source, api::array(ranks, n));
    });
}

MINIMPI_EXPORT(Group_excl);
int PMPI_Group_excl(MPI_Group group, int n, const int ranks[], MPI_Group* newgroup) {
    return derive_group(MINIMPI_HERE, group, newgroup, [&](const Group& source) {
        return members_outside(source, members_at(source, api::array(ranks, n)));
    });
}

MINIMPI_EXPORT(Group_range_incl);
int PMPI_Group_range_incl(MPI_Group group, int n, int ranges[][3], MPI_Group* newgroup) {
    return derive_group(MINIMPI_HERE, group, newgroup, [&](const Group& source) {
        return members_in_ranges(source, api::array(ranges, n));
    });
}

MINIMPI_EXPORT(Group_range_excl);
int PMPI_Group_range_excl(MPI_Group group, int n, int ranges[][3], MPI_Group* newgroup) {
    return derive_group(MINIMPI_HERE, group, newgroup, [&](const Group& source) {
        return members_outside(source, members_in_ranges(source, api::array(ranges, n)));
    });
}

MINIMPI_EXPORT(Group_free);
int PMPI_Group_free(MPI_Group* group) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        if (group_from(api::out(group)).size() != 0)
            release(object_behind<Group>(*group));
        *group = MPI_GROUP_NULL;
    });
}
