// The calls that make, query and free communicators.
#include "api/entry.hpp"
#include "coll/internal.hpp"
#include "comm/creation.hpp"

using namespace minimpi;

namespace {

template <class Make>
int derive_communicator(api::Site site, MPI_Comm parent, MPI_Comm* result, Make make) {
    return api::call(site, parent, [&] {
        MPI_Comm& handle = api::out(result);
        const Communicator* child = make(communicator_from(parent));
        handle = child ? static_cast<MPI_Comm>(child->handle) : MPI_COMM_NULL;
    });
}

// All ranks share memory, and minimpi knows of no smaller part of the machine.
int color_of_split_type(int split_type) {
    switch (split_type) {
    case MPI_COMM_TYPE_SHARED: return 0;
    case MPI_COMM_TYPE_HW_GUIDED:
    case MPI_COMM_TYPE_HW_UNGUIDED:
    case MPI_COMM_TYPE_RESOURCE_GUIDED:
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
        const int groups =
            compare_groups(*communicator_from(comm1).group, *communicator_from(comm2).group);
        api::out(result) = groups == MPI_IDENT && comm1 != comm2 ? MPI_CONGRUENT : groups;
    });
}

MINIMPI_EXPORT(Comm_dup);
int PMPI_Comm_dup(MPI_Comm comm, MPI_Comm* newcomm) {
    return derive_communicator(MINIMPI_HERE, comm, newcomm,
                               [](Communicator& parent) { return duplicate_communicator(parent); });
}

MINIMPI_EXPORT(Comm_split);
int PMPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm* newcomm) {
    return derive_communicator(MINIMPI_HERE, comm, newcomm, [&](Communicator& parent) {
        return split_communicator(parent, color, key);
    });
}

MINIMPI_EXPORT(Comm_split_type);
int PMPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info, MPI_Comm* newcomm) {
    return derive_communicator(MINIMPI_HERE, comm, newcomm, [&](Communicator& parent) {
        return split_communicator(parent, color_of_split_type(split_type), key);
    });
}

MINIMPI_EXPORT(Comm_create);
int PMPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm* newcomm) {
    return derive_communicator(MINIMPI_HERE, comm, newcomm, [&](Communicator& parent) {
        return create_communicator(parent, group_from(group));
    });
}

MINIMPI_EXPORT(Comm_create_group);
int PMPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm* newcomm) {
    return derive_communicator(MINIMPI_HERE, comm, newcomm, [&](Communicator& parent) {
        return create_communicator_among(parent, group_from(group), tag);
    });
}

MINIMPI_EXPORT(Comm_free);
int PMPI_Comm_free(MPI_Comm* comm) {
    return api::call(MINIMPI_HERE, comm ? *comm : nullptr, [&] {
        Communicator& communicator = communicator_from(api::out(comm));
        require(!is_predefined(*comm), MPI_ERR_COMM, "a predefined communicator cannot be freed");
        coll::pass_through(communicator);
        communicator.freed = true;
        release(&communicator);
        *comm = MPI_COMM_NULL;
    });
}
