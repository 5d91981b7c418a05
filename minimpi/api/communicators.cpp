// The calls that make, query and free communicators.
#include "api/derivation.hpp"
#include "coll/internal.hpp"
#include "comm/creation.hpp"
#include "comm/duplication.hpp"
#include "comm/intercommunicator.hpp"
#include "info/surroundings.hpp"
#include "p2p/request.hpp"

#include <algorithm>

using namespace minimpi;

namespace {

// minimpi keeps and reports these promises of the program's, and works the same without them.
constexpr KnownHint communicator_hints[] = {
    {"mpi_assert_no_any_tag", "false"},
    {"mpi_assert_no_any_source", "false"},
    {"mpi_assert_exact_length", "false"},
    {"mpi_assert_allow_overtaking", "false"},
    {"mpi_assert_strict_persistent_collective_ordering", "false"},
    {"mpi_assert_memory_alloc_kinds", nullptr},
};

Hints known_communicator_hints(MPI_Info info) {
    Hints kept;
    keep_known_hints(communicator_hints, hints_from(info), kept);
    return kept;
}

int duplicate_with_hints(api::Site site, MPI_Comm comm, MPI_Info info, MPI_Comm* result) {
    return api::derive_communicator(site, comm, result, [&](Communicator& parent) {
        Hints hints = known_communicator_hints(info);
        Communicator* duplicate = duplicate_for_program(parent);
        duplicate->hints = std::move(hints);
        return duplicate;
    });
}

int start_duplicate_with_hints(api::Site site, MPI_Comm comm, MPI_Info info, MPI_Comm* result,
                               MPI_Request* request) {
    return api::derive_communicator(site, comm, result, [&](Communicator& parent) {
        api::out(request) = MPI_REQUEST_NULL;
        Hints hints = known_communicator_hints(info);
        const auto [duplicate, agreement] = start_duplicate_for_program(parent);
        duplicate->hints = std::move(hints);
        *request = agreement->handle();
        return duplicate;
    });
}

const Group& remote_group_of(MPI_Comm handle) {
    const Communicator& comm = communicator_from(handle);
    require_intercommunicator(comm);
    return comm.peers();
}

int compare_members(const Communicator& left, const Communicator& right) {
    static_assert(MPI_IDENT < MPI_SIMILAR && MPI_SIMILAR < MPI_UNEQUAL);
    return std::max(compare_groups(*left.group, *right.group),
                    compare_groups(left.peers(), right.peers()));
}

// All ranks share memory, and minimpi knows of no smaller part of the machine.
int color_of_split_type(int split_type, const Hints& hints) {
    switch (split_type) {
    case MPI_COMM_TYPE_SHARED: return 0;
    case MPI_COMM_TYPE_HW_GUIDED:
    case MPI_COMM_TYPE_RESOURCE_GUIDED:
        return hints.says("mpi_hw_resource_type", "mpi_shared_memory") ||
                       hints.says("mpi_hw_resource_type", machine_resource)
                   ? 0
                   : MPI_UNDEFINED;
    case MPI_COMM_TYPE_HW_UNGUIDED:
    case MPI_UNDEFINED: return MPI_UNDEFINED;
    default: fail(MPI_ERR_ARG, "%d is not a split type", split_type);
    }
}

} // namespace

MINIMPI_EXPORT(Comm_rank);
int PMPI_Comm_rank(MPI_Comm comm, int* rank) {
    return api::call(MINIMPI_HERE, comm, [&] { api::out(rank) = communicator_from(comm).rank; });
}

MINIMPI_EXPORT(Comm_size);
int PMPI_Comm_size(MPI_Comm comm, int* size) {
    return api::call(MINIMPI_HERE, comm, [&] { api::out(size) = communicator_from(comm).size(); });
}

MINIMPI_EXPORT(Comm_group);
int PMPI_Comm_group(MPI_Comm comm, MPI_Group* group) {
    return api::call(MINIMPI_HERE, comm, [&] {
        MPI_Group& handle = api::out(group);
        handle = make_group_handle(communicator_from(comm).group->world_ranks);
    });
}

MINIMPI_EXPORT(Comm_compare);
int PMPI_Comm_compare(MPI_Comm comm1, MPI_Comm comm2, int* result) {
    return api::call(MINIMPI_HERE, comm1, [&] {
        const int groups = compare_members(communicator_from(comm1), communicator_from(comm2));
        api::out(result) = groups == MPI_IDENT && comm1 != comm2 ? MPI_CONGRUENT : groups;
    });
}

MINIMPI_EXPORT(Comm_test_inter);
int PMPI_Comm_test_inter(MPI_Comm comm, int* flag) {
    return api::call(MINIMPI_HERE, comm,
                     [&] { api::out(flag) = communicator_from(comm).is_inter() ? 1 : 0; });
}

MINIMPI_EXPORT(Comm_remote_size);
int PMPI_Comm_remote_size(MPI_Comm comm, int* size) {
    return api::call(MINIMPI_HERE, comm, [&] { api::out(size) = remote_group_of(comm).size(); });
}

MINIMPI_EXPORT(Comm_remote_group);
int PMPI_Comm_remote_group(MPI_Comm comm, MPI_Group* group) {
    return api::call(MINIMPI_HERE, comm, [&] {
        MPI_Group& handle = api::out(group);
        handle = make_group_handle(remote_group_of(comm).world_ranks);
    });
}

// No job is ever spawned, but programs ask in order to find that out.
MINIMPI_EXPORT(Comm_get_parent);
int PMPI_Comm_get_parent(MPI_Comm* parent) {
    return api::call(MINIMPI_HERE, nullptr, [&] { api::out(parent) = MPI_COMM_NULL; });
}

MINIMPI_EXPORT(Comm_set_info);
int PMPI_Comm_set_info(MPI_Comm comm, MPI_Info info) {
    return api::call(MINIMPI_HERE, comm, [&] {
        Communicator& communicator = communicator_from(comm);
        keep_known_hints(communicator_hints, hints_from(info), communicator.hints);
        coll::pass_through(communicator);
    });
}

MINIMPI_EXPORT(Comm_get_info);
int PMPI_Comm_get_info(MPI_Comm comm, MPI_Info* info_used) {
    return api::call(MINIMPI_HERE, comm, [&] {
        MPI_Info& handle = api::out(info_used);
        handle = make_info_handle(hints_in_use(communicator_hints, communicator_from(comm).hints));
    });
}

MINIMPI_EXPORT(Comm_dup);
int PMPI_Comm_dup(MPI_Comm comm, MPI_Comm* newcomm) {
    return duplicate_with_hints(MINIMPI_HERE, comm, MPI_INFO_NULL, newcomm);
}

MINIMPI_EXPORT(Comm_dup_with_info);
int PMPI_Comm_dup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm* newcomm) {
    return duplicate_with_hints(MINIMPI_HERE, comm, info, newcomm);
}

MINIMPI_EXPORT(Comm_idup);
int PMPI_Comm_idup(MPI_Comm comm, MPI_Comm* newcomm, MPI_Request* request) {
    return start_duplicate_with_hints(MINIMPI_HERE, comm, MPI_INFO_NULL, newcomm, request);
}

MINIMPI_EXPORT(Comm_idup_with_info);
int PMPI_Comm_idup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm* newcomm,
                             MPI_Request* request) {
    return start_duplicate_with_hints(MINIMPI_HERE, comm, info, newcomm, request);
}

MINIMPI_EXPORT(Comm_split);
int PMPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm* newcomm) {
    return api::derive_communicator(MINIMPI_HERE, comm, newcomm, [&](Communicator& parent) {
        return split_communicator(parent, color, key);
    });
}

MINIMPI_EXPORT(Comm_split_type);
int PMPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm* newcomm) {
    return api::derive_communicator(MINIMPI_HERE, comm, newcomm, [&](Communicator& parent) {
        return split_communicator(parent, color_of_split_type(split_type, hints_from(info)), key);
    });
}

MINIMPI_EXPORT(Comm_create);
int PMPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm* newcomm) {
    return api::derive_communicator(MINIMPI_HERE, comm, newcomm, [&](Communicator& parent) {
        return create_communicator(parent, group_from(group));
    });
}

MINIMPI_EXPORT(Comm_create_group);
int PMPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm* newcomm) {
    return api::derive_communicator(MINIMPI_HERE, comm, newcomm, [&](Communicator& parent) {
        return create_communicator_among(parent, group_from(group), tag);
    });
}

MINIMPI_EXPORT(Intercomm_create);
int PMPI_Intercomm_create(MPI_Comm local_comm, int local_leader, MPI_Comm peer_comm,
                          int remote_leader, int tag, MPI_Comm* newintercomm) {
    return api::derive_communicator(
        MINIMPI_HERE, local_comm, newintercomm, [&](Communicator& local) {
            return create_intercommunicator(local, local_leader, peer_comm, remote_leader, tag);
        });
}

MINIMPI_EXPORT(Intercomm_merge);
int PMPI_Intercomm_merge(MPI_Comm intercomm, int high, MPI_Comm* newintracomm) {
    return api::derive_communicator(
        MINIMPI_HERE, intercomm, newintracomm,
        [&](Communicator& parent) { return merge_intercommunicator(parent, high != 0); });
}

MINIMPI_EXPORT(Comm_free);
int PMPI_Comm_free(MPI_Comm* comm) {
    return api::call(MINIMPI_HERE, comm ? *comm : nullptr, [&] {
        Communicator& communicator = communicator_from(api::out(comm));
        require(!is_predefined(*comm), MPI_ERR_COMM, "a predefined communicator cannot be freed");
        communicator.attributes.erase_all(communicator.as_owner());
        // The standard expects this to be local, libraries make it so, and programs rely on it.
        coll::pass_locally(communicator);
        communicator.freed = true;
        release(&communicator);
        *comm = MPI_COMM_NULL;
    });
}
