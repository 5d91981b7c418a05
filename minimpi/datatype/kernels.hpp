// The loops behind the predefined operators.
#pragma once

#include "datatype/datatype.hpp"

namespace minimpi::datatype {

// Combines two arrays of a predefined type, which do not overlap and may be misaligned.
using Kernel = void (*)(const std::byte* in, std::byte* inout, std::int64_t count);

// Null if the operator is not defined on that predefined type.
Kernel find_kernel(MPI_Op op, const Datatype& basic);

} // namespace minimpi::datatype
