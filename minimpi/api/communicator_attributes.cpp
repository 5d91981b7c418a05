// The attributes and names of communicators, with the calls that MPI-2 deprecated.
#include "api/entry.hpp"
#include "attribute/name.hpp"
#include "comm/communicator.hpp"
#include "error/codes.hpp"

#include <climits>

using namespace minimpi;

namespace {

// Null unless the key is predefined. Every communicator has them.
const int* predefined_attribute(int key) {
    static constexpr int tag_max = INT_MAX;
    static constexpr int no_host = MPI_PROC_NULL;
    static constexpr int every_rank = MPI_ANY_SOURCE;
    static constexpr int one_clock = 1;
    switch (key) {
    case MPI_TAG_UB: return &tag_max;
    case MPI_HOST: return &no_host;
    case MPI_IO: return &every_rank;
    case MPI_WTIME_IS_GLOBAL: return &one_clock;
    case MPI_APPNUM: return &process.program;
    case MPI_UNIVERSE_SIZE: return &process.size;
    case MPI_LASTUSEDCODE: return &last_used_error_code();
    default: return nullptr;
    }
}

int create_comm_key(api::Site site, MPI_Comm_copy_attr_function* copy,
                    MPI_Comm_delete_attr_function* erase, int* key, void* state) {
    return api::call(site, nullptr, [&] {
        int& result = api::out(key);
        result = create_key(ObjectKind::communicator, copy, erase, state);
    });
}

int free_comm_key(api::Site site, int* key) {
    return api::call(site, nullptr, [&] { free_key(ObjectKind::communicator, api::out(key)); });
}

int set_comm_attribute(api::Site site, MPI_Comm handle, int key, void* value) {
    return api::call(site, handle, [&] {
        Communicator& comm = communicator_from(handle);
        comm.attributes.set(comm.as_owner(), key, value);
    });
}

int get_comm_attribute(api::Site site, MPI_Comm handle, int key, void* value, int* flag) {
    return api::call(site, handle, [&] {
        const Communicator& comm = communicator_from(handle);
        if (const int* predefined = predefined_attribute(key))
            write_attribute(const_cast<int*>(predefined), value, flag);
        else
            write_attribute(comm.attributes.find(comm.as_owner(), key), value, flag);
    });
}

int delete_comm_attribute(api::Site site, MPI_Comm handle, int key) {
    return api::call(site, handle, [&] {
        Communicator& comm = communicator_from(handle);
        comm.attributes.erase(comm.as_owner(), key);
    });
}

} // namespace

MINIMPI_EXPORT(Comm_create_keyval);
int PMPI_Comm_create_keyval(MPI_Comm_copy_attr_function* comm_copy_attr_fn,
                            MPI_Comm_delete_attr_function* comm_delete_attr_fn, int* comm_keyval,
                            void* extra_state) {
    return create_comm_key(MINIMPI_HERE, comm_copy_attr_fn, comm_delete_attr_fn, comm_keyval,
                           extra_state);
}

MINIMPI_EXPORT(Keyval_create);
int PMPI_Keyval_create(MPI_Copy_function* copy_fn, MPI_Delete_function* delete_fn, int* keyval,
                       void* extra_state) {
    return create_comm_key(MINIMPI_HERE, copy_fn, delete_fn, keyval, extra_state);
}

MINIMPI_EXPORT(Comm_free_keyval);
int PMPI_Comm_free_keyval(int* comm_keyval) {
    return free_comm_key(MINIMPI_HERE, comm_keyval);
}

MINIMPI_EXPORT(Keyval_free);
int PMPI_Keyval_free(int* keyval) {
    return free_comm_key(MINIMPI_HERE, keyval);
}

MINIMPI_EXPORT(Comm_set_attr);
int PMPI_Comm_set_attr(MPI_Comm comm, int comm_keyval, void* attribute_val) {
    return set_comm_attribute(MINIMPI_HERE, comm, comm_keyval, attribute_val);
}

MINIMPI_EXPORT(Attr_put);
int PMPI_Attr_put(MPI_Comm comm, int keyval, void* attribute_val) {
    return set_comm_attribute(MINIMPI_HERE, comm, keyval, attribute_val);
}

MINIMPI_EXPORT(Comm_get_attr);
int PMPI_Comm_get_attr(MPI_Comm comm, int comm_keyval, void* attribute_val, int* flag) {
    return get_comm_attribute(MINIMPI_HERE, comm, comm_keyval, attribute_val, flag);
}

MINIMPI_EXPORT(Attr_get);
int PMPI_Attr_get(MPI_Comm comm, int keyval, void* attribute_val, int* flag) {
    return get_comm_attribute(MINIMPI_HERE, comm, keyval, attribute_val, flag);
}

MINIMPI_EXPORT(Comm_delete_attr);
int PMPI_Comm_delete_attr(MPI_Comm comm, int comm_keyval) {
    return delete_comm_attribute(MINIMPI_HERE, comm, comm_keyval);
}

MINIMPI_EXPORT(Attr_delete);
int PMPI_Attr_delete(MPI_Comm comm, int keyval) {
    return delete_comm_attribute(MINIMPI_HERE, comm, keyval);
}

MINIMPI_EXPORT(Comm_set_name);
int PMPI_Comm_set_name(MPI_Comm comm, const char* comm_name) {
    return api::call(MINIMPI_HERE, comm,
                     [&] { communicator_from(comm).name = object_name_from(comm_name); });
}

MINIMPI_EXPORT(Comm_get_name);
int PMPI_Comm_get_name(MPI_Comm comm, char* comm_name, int* resultlen) {
    return api::call(MINIMPI_HERE, comm, [&] {
        write_object_name(comm == MPI_COMM_NULL ? "MPI_COMM_NULL" : communicator_from(comm).name,
                          comm_name, resultlen);
    });
}
