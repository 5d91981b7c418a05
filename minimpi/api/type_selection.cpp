// The calls that pick a predefined datatype by its properties.
#include "api/entry.hpp"
#include "datatype/derived.hpp"

#include <map>

using namespace minimpi;

namespace {

// The same arguments give the same handle, for good.
int select_parameterised(api::Site site, int combiner,
                         std::initializer_list<std::int64_t> arguments, MPI_Datatype* result) {
    return api::call(site, nullptr, [&] {
        static auto& made = *new std::map<std::pair<int, std::vector<std::int64_t>>, MPI_Datatype>;
        MPI_Datatype& handle = made[{combiner, arguments}];
        if (!handle)
            handle = datatype::make_parameterised({combiner, arguments}).detach()->handle();
        api::out(result) = handle;
    });
}

MPI_Datatype type_of_size(int size, std::initializer_list<MPI_Datatype> candidates) {
    for (MPI_Datatype candidate : candidates)
        if (any_datatype_from(candidate).size == size)
            return candidate;
    fail(MPI_ERR_ARG, "no datatype of that class has %d bytes", size);
}

MPI_Datatype type_of_class(int type_class, int size) {
    switch (type_class) {
    case MPI_TYPECLASS_INTEGER:
        return type_of_size(
            size, {MPI_INTEGER1, MPI_INTEGER2, MPI_INTEGER4, MPI_INTEGER8, MPI_INTEGER16});
    case MPI_TYPECLASS_REAL: return type_of_size(size, {MPI_REAL4, MPI_REAL8, MPI_REAL16});
    case MPI_TYPECLASS_COMPLEX:
        return type_of_size(size, {MPI_COMPLEX8, MPI_COMPLEX16, MPI_COMPLEX32});
    default: fail(MPI_ERR_ARG, "%d is not a type class", type_class);
    }
}

// Only the pairs that have a name; the standard asks for no others.
MPI_Datatype pair_type_of(MPI_Datatype value, MPI_Datatype index) {
    const std::array<std::array<MPI_Datatype, 3>, 9> pairs{{
        {MPI_FLOAT, MPI_INT, MPI_FLOAT_INT},
        {MPI_DOUBLE, MPI_INT, MPI_DOUBLE_INT},
        {MPI_LONG, MPI_INT, MPI_LONG_INT},
        {MPI_INT, MPI_INT, MPI_2INT},
        {MPI_SHORT, MPI_INT, MPI_SHORT_INT},
        {MPI_LONG_DOUBLE, MPI_INT, MPI_LONG_DOUBLE_INT},
        {MPI_REAL, MPI_REAL, MPI_2REAL},
        {MPI_DOUBLE_PRECISION, MPI_DOUBLE_PRECISION, MPI_2DOUBLE_PRECISION},
        {MPI_INTEGER, MPI_INTEGER, MPI_2INTEGER},
    }};
    for (const auto& [first, second, both] : pairs)
        if (first == value && second == index)
            return both;
    return MPI_DATATYPE_NULL;
}

} // namespace

MINIMPI_EXPORT(Type_create_f90_integer);
int PMPI_Type_create_f90_integer(int r, MPI_Datatype* newtype) {
    return select_parameterised(MINIMPI_HERE, MPI_COMBINER_F90_INTEGER, {r}, newtype);
}

MINIMPI_EXPORT(Type_create_f90_real);
int PMPI_Type_create_f90_real(int p, int r, MPI_Datatype* newtype) {
    return select_parameterised(MINIMPI_HERE, MPI_COMBINER_F90_REAL, {p, r}, newtype);
}

MINIMPI_EXPORT(Type_create_f90_complex);
int PMPI_Type_create_f90_complex(int p, int r, MPI_Datatype* newtype) {
    return select_parameterised(MINIMPI_HERE, MPI_COMBINER_F90_COMPLEX, {p, r}, newtype);
}

MINIMPI_EXPORT(Type_match_size);
int PMPI_Type_match_size(int typeclass, int size, MPI_Datatype* datatype) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { api::out(datatype) = type_of_class(typeclass, size); });
}

MINIMPI_EXPORT(Type_get_value_index);
int PMPI_Type_get_value_index(MPI_Datatype value_type, MPI_Datatype index_type,
                              MPI_Datatype* pair_type) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        api::out(pair_type) = pair_type_of(any_datatype_from(value_type).handle(),
                                           any_datatype_from(index_type).handle());
    });
}
