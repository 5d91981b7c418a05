// The standard's portable representation: big-endian values of fixed sizes, without padding.
#pragma once

#include "datatype/datatype.hpp"

namespace minimpi::datatype {

std::uint64_t external_bytes(const Datatype& type, std::int64_t count);
void pack_external(const Datatype& type, const void* buffer, std::int64_t count, std::byte* out);
void unpack_external(const Datatype& type, void* buffer, std::int64_t count, const std::byte* in);

} // namespace minimpi::datatype
