// A datatype in a form that can travel to another process.
#pragma once

#include "datatype/datatype.hpp"

#include <vector>

namespace minimpi::datatype {

// The constructor calls that make a derived type, parts first and each part once.
std::vector<std::int64_t> describe(const Datatype& type);

// Repeats those calls. The bytes may be misaligned.
TypeRef rebuild(std::span<const std::byte> description);

} // namespace minimpi::datatype
