// The calls that commit, free and inspect a datatype, and those on addresses.
#include "api/entry.hpp"
#include "datatype/annotations.hpp"
#include "datatype/derived.hpp"
#include "p2p/status.hpp"

#include <algorithm>

using namespace minimpi;

namespace {

template <class Integer>
void store_or_undefined(Integer* place, std::int64_t value) {
    api::out(place) = std::in_range<Integer>(value) ? static_cast<Integer>(value) : MPI_UNDEFINED;
}

void store_bounds(MPI_Datatype handle, std::int64_t* lower_bound, std::int64_t* extent) {
    const Datatype& type = any_datatype_from(handle);
    api::out(lower_bound) = type.lower_bound;
    api::out(extent) = type.extent;
}

void store_true_bounds(MPI_Datatype handle, std::int64_t* lower_bound, std::int64_t* extent) {
    const Datatype& type = any_datatype_from(handle);
    api::out(lower_bound) = type.true_lower_bound;
    api::out(extent) = type.true_extent;
}

std::int64_t elements_received(const MPI_Status* status, MPI_Datatype type) {
    return elements_in(any_datatype_from(type), status_bytes(api::out(status)));
}

// An array of the program's that must have room for a list.
template <class T>
T* room_for(std::size_t needed, T* first, int room) {
    require(api::array(first, room).size() >= needed, MPI_ERR_ARG,
            "an array is shorter than MPI_Type_get_envelope says");
    return first;
}

} // namespace

MINIMPI_EXPORT(Type_commit);
int PMPI_Type_commit(MPI_Datatype* datatype) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const Datatype& type = any_datatype_from(api::out(datatype));
        if (!type.has(Datatype::predefined))
            datatype::edit(type).flags |= Datatype::committed;
    });
}

MINIMPI_EXPORT(Type_free);
int PMPI_Type_free(MPI_Datatype* datatype) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const Datatype& type = any_datatype_from(api::out(datatype));
        require(!type.has(Datatype::predefined) && !type.has(Datatype::parameterised), MPI_ERR_TYPE,
                "a predefined datatype cannot be freed");
        int& handles = datatype::edit(type).handles;
        require(handles > 0, MPI_ERR_TYPE, "the datatype was freed already");
        if (handles == 1)
            datatype::drop_annotations(type);
        --handles;
        datatype::release_derived(type);
        *datatype = MPI_DATATYPE_NULL;
    });
}

MINIMPI_EXPORT(Type_size);
int PMPI_Type_size(MPI_Datatype type, int* size) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { store_or_undefined(size, any_datatype_from(type).size); });
}

MINIMPI_EXPORT(Type_size_c);
int PMPI_Type_size_c(MPI_Datatype type, MPI_Count* size) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { store_or_undefined(size, any_datatype_from(type).size); });
}

MINIMPI_EXPORT(Type_size_x);
int PMPI_Type_size_x(MPI_Datatype type, MPI_Count* size) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { store_or_undefined(size, any_datatype_from(type).size); });
}

MINIMPI_EXPORT(Type_get_extent);
int PMPI_Type_get_extent(MPI_Datatype type, MPI_Aint* lb, MPI_Aint* extent) {
    return api::call(MINIMPI_HERE, nullptr, [&] { store_bounds(type, lb, extent); });
}

MINIMPI_EXPORT(Type_get_extent_c);
int PMPI_Type_get_extent_c(MPI_Datatype type, MPI_Count* lb, MPI_Count* extent) {
    return api::call(MINIMPI_HERE, nullptr, [&] { store_bounds(type, lb, extent); });
}

MINIMPI_EXPORT(Type_get_extent_x);
int PMPI_Type_get_extent_x(MPI_Datatype type, MPI_Count* lb, MPI_Count* extent) {
    return api::call(MINIMPI_HERE, nullptr, [&] { store_bounds(type, lb, extent); });
}

MINIMPI_EXPORT(Type_get_true_extent);
int PMPI_Type_get_true_extent(MPI_Datatype type, MPI_Aint* true_lb, MPI_Aint* true_extent) {
    return api::call(MINIMPI_HERE, nullptr, [&] { store_true_bounds(type, true_lb, true_extent); });
}

MINIMPI_EXPORT(Type_get_true_extent_c);
int PMPI_Type_get_true_extent_c(MPI_Datatype type, MPI_Count* true_lb, MPI_Count* true_extent) {
    return api::call(MINIMPI_HERE, nullptr, [&] { store_true_bounds(type, true_lb, true_extent); });
}

MINIMPI_EXPORT(Type_get_true_extent_x);
int PMPI_Type_get_true_extent_x(MPI_Datatype type, MPI_Count* true_lb, MPI_Count* true_extent) {
    return api::call(MINIMPI_HERE, nullptr, [&] { store_true_bounds(type, true_lb, true_extent); });
}

MINIMPI_EXPORT(Get_elements);
int PMPI_Get_elements(const MPI_Status* status, MPI_Datatype type, int* count) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { store_or_undefined(count, elements_received(status, type)); });
}

MINIMPI_EXPORT(Get_elements_c);
int PMPI_Get_elements_c(const MPI_Status* status, MPI_Datatype type, MPI_Count* count) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { store_or_undefined(count, elements_received(status, type)); });
}

MINIMPI_EXPORT(Get_elements_x);
int PMPI_Get_elements_x(const MPI_Status* status, MPI_Datatype type, MPI_Count* count) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { store_or_undefined(count, elements_received(status, type)); });
}

MINIMPI_EXPORT(Type_get_envelope);
int PMPI_Type_get_envelope(MPI_Datatype type, int* num_integers, int* num_addresses,
                           int* num_datatypes, int* combiner) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const Datatype& subject = any_datatype_from(type);
        const datatype::Recipe named;
        const auto& recipe =
            subject.has(Datatype::predefined) ? named : datatype::as_derived(subject).recipe;
        store_or_undefined(num_integers, std::ssize(recipe.integers));
        store_or_undefined(num_addresses, std::ssize(recipe.addresses));
        store_or_undefined(num_datatypes, std::ssize(recipe.types));
        api::out(combiner) = recipe.combiner;
    });
}

MINIMPI_EXPORT(Type_get_contents);
int PMPI_Type_get_contents(MPI_Datatype type, int max_integers, int max_addresses,
                           int max_datatypes, int integers[], MPI_Aint addresses[],
                           MPI_Datatype datatypes[]) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const Datatype& subject = any_datatype_from(type);
        require(!subject.has(Datatype::predefined), MPI_ERR_TYPE,
                "a predefined datatype has no contents");
        const datatype::Recipe& recipe = datatype::as_derived(subject).recipe;
        std::ranges::copy(recipe.integers,
                          room_for(recipe.integers.size(), integers, max_integers));
        std::ranges::copy(recipe.addresses,
                          room_for(recipe.addresses.size(), addresses, max_addresses));
        std::ranges::transform(recipe.types,
                               room_for(recipe.types.size(), datatypes, max_datatypes),
                               datatype::hand_out);
    });
}

MINIMPI_EXPORT(Get_address);
int PMPI_Get_address(const void* location, MPI_Aint* address) {
    return api::call_any_time(MINIMPI_HERE, nullptr,
                              [&] { api::out(address) = reinterpret_cast<MPI_Aint>(location); });
}

MINIMPI_EXPORT(Aint_add);
MPI_Aint PMPI_Aint_add(MPI_Aint base, MPI_Aint disp) {
    const api::Visit visit(MINIMPI_HERE);
    return static_cast<MPI_Aint>(static_cast<std::uintptr_t>(base) + disp);
}

MINIMPI_EXPORT(Aint_diff);
MPI_Aint PMPI_Aint_diff(MPI_Aint addr1, MPI_Aint addr2) {
    const api::Visit visit(MINIMPI_HERE);
    return static_cast<MPI_Aint>(static_cast<std::uintptr_t>(addr1) - addr2);
}
