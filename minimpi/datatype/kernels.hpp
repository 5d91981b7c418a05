// The loops behind the predefined operators.
#pragma once

#include "datatype/datatype.hpp"

namespace minimpi::datatype {

// out[i] = left[i] op right[i], for arrays of a predefined type that span `bytes` each and may be
// misaligned. `out` is one of the other two, or overlaps neither.
using Kernel = void (*)(const std::byte* left, const std::byte* right, std::byte* out,
                        std::size_t bytes);

// Null if the operator is not defined on that predefined type.
Kernel find_kernel(MPI_Op op, const Datatype& basic);

} // namespace minimpi::datatype
