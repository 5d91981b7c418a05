// The names and attributes of datatypes.
#include "api/entry.hpp"
#include "attribute/name.hpp"
#include "datatype/annotations.hpp"

using namespace minimpi;
using datatype::annotations_of;
using datatype::as_owner;

MINIMPI_EXPORT(Type_set_name);
int PMPI_Type_set_name(MPI_Datatype type, const char* name) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        annotations_of(any_datatype_from(type)).name = object_name_from(name);
    });
}

MINIMPI_EXPORT(Type_get_name);
int PMPI_Type_get_name(MPI_Datatype type, char* name, int* length) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        write_object_name(type == MPI_DATATYPE_NULL ? "MPI_DATATYPE_NULL"
                                                    : annotations_of(any_datatype_from(type)).name,
                          name, length);
    });
}

MINIMPI_EXPORT(Type_create_keyval);
int PMPI_Type_create_keyval(MPI_Type_copy_attr_function* copy, MPI_Type_delete_attr_function* erase,
                            int* key, void* extra_state) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        int& result = api::out(key);
        result = create_key(ObjectKind::datatype, copy, erase, extra_state);
    });
}

MINIMPI_EXPORT(Type_free_keyval);
int PMPI_Type_free_keyval(int* key) {
    return api::call(MINIMPI_HERE, nullptr, [&] { free_key(ObjectKind::datatype, api::out(key)); });
}

MINIMPI_EXPORT(Type_set_attr);
int PMPI_Type_set_attr(MPI_Datatype type, int key, void* value) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const Datatype& owner = any_datatype_from(type);
        annotations_of(owner).attributes.set(as_owner(owner), key, value);
    });
}

MINIMPI_EXPORT(Type_get_attr);
int PMPI_Type_get_attr(MPI_Datatype type, int key, void* value, int* flag) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const Datatype& owner = any_datatype_from(type);
        write_attribute(annotations_of(owner).attributes.find(as_owner(owner), key), value, flag);
    });
}

MINIMPI_EXPORT(Type_delete_attr);
int PMPI_Type_delete_attr(MPI_Datatype type, int key) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const Datatype& owner = any_datatype_from(type);
        annotations_of(owner).attributes.erase(as_owner(owner), key);
    });
}
