// The predefined types that are asked for by decimal precision and range, as in Fortran 90.
#include "datatype/derived.hpp"

#include <cfloat>

namespace minimpi::datatype {
namespace {

MPI_Datatype integer_of_range(std::int64_t range) {
    require(range != MPI_UNDEFINED && range <= 38, MPI_ERR_ARG, "no integer type has that range");
    return range <= 2    ? MPI_INTEGER1
           : range <= 4  ? MPI_INTEGER2
           : range <= 9  ? MPI_INTEGER4
           : range <= 18 ? MPI_INTEGER8
                         : MPI_INTEGER16;
}

// MPI_UNDEFINED is negative, and so asks for nothing.
MPI_Datatype floating_of(std::int64_t precision, std::int64_t range, bool complex) {
    require(precision != MPI_UNDEFINED || range != MPI_UNDEFINED, MPI_ERR_ARG,
            "the precision and the range are both MPI_UNDEFINED");
    if (precision <= FLT_DIG && range <= -FLT_MIN_10_EXP)
        return complex ? MPI_COMPLEX8 : MPI_REAL4;
    if (precision <= DBL_DIG && range <= -DBL_MIN_10_EXP)
        return complex ? MPI_COMPLEX16 : MPI_REAL8;
    require(precision <= LDBL_DIG && range <= -LDBL_MIN_10_EXP, MPI_ERR_ARG,
            "no floating-point type has that precision and range");
    return complex ? MPI_C_LONG_DOUBLE_COMPLEX : MPI_LONG_DOUBLE;
}

} // namespace

TypeRef make_parameterised(Recipe recipe) {
    MPI_Datatype named = recipe.combiner == MPI_COMBINER_F90_INTEGER
                             ? integer_of_range(recipe.integers[0])
                             : floating_of(recipe.integers[0], recipe.integers[1],
                                           recipe.combiner == MPI_COMBINER_F90_COMPLEX);
    TypeRef type = assemble({{any_datatype_from(named), 1}});
    edit(*type).flags |= Datatype::committed | Datatype::parameterised;
    return with_recipe(std::move(type), std::move(recipe));
}

} // namespace minimpi::datatype
