// What the predefined datatypes hold, for the code that computes with them.
#pragma once

#include "datatype/datatype.hpp"

namespace minimpi::datatype {

// The standard's groups, which decide the operators that apply.
enum class Family : std::uint8_t {
    none,
    c_signed, // also MPI_AINT and its kin, on which MPICH allows logical operators
    c_unsigned,
    other_integer, // Fortran's: no logical operators
    logical,
    byte,
    real,
    complex,
    integer_with_index,
    real_with_index,
    real_with_real_index,
};

struct Content {
    Family family = Family::none;
    std::uint8_t value_bytes = 0;
    std::uint8_t index_offset = 0; // for a pair
    std::array<char, 29> name{};
};

const Content& content_of(const Datatype& predefined);

// The predefined type of all the data, or null.
inline const Datatype* basic_type_of(const Datatype& type) {
    return type.basic == 0 ? nullptr : &predefined_types[type.basic - first_handle];
}

template <class Value, class Index>
struct Pair {
    Value value;
    Index index;
};

} // namespace minimpi::datatype
