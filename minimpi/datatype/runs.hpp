// Walks over a buffer in the order of its type map, for work that depends on the basic types.
#pragma once

#include "core/function_ref.hpp"
#include "datatype/datatype.hpp"

namespace minimpi::datatype {

// `count` consecutive elements of a predefined type.
using VisitRun = FunctionRef<void(const Datatype& basic, std::byte* first, std::int64_t count)>;

void for_each_run(const Datatype& type, const void* buffer, std::int64_t count, VisitRun visit);

} // namespace minimpi::datatype
