// Converts values to and from external32, one scalar at a time.
#include "datatype/external32.hpp"

#include "datatype/derived.hpp"
#include "datatype/predefined.hpp"
#include "datatype/runs.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>

namespace minimpi::datatype {
namespace {

static_assert(std::endian::native == std::endian::little);

#if LDBL_MANT_DIG == 113
using Binary128 = long double;
#else
using Binary128 = __float128;
#endif

// A whole value, half of a complex one, or a member of a pair.
struct Scalar {
    int offset = 0;
    int bytes = 0; // zero if there is none
    int external_bytes = 0;
    bool is_signed = false;
    bool is_long_double = false;
};

std::array<Scalar, 2> scalars_of(const Datatype& basic) {
    const Content& content = content_of(basic);
    MPI_Datatype handle = basic.handle();
    const bool is_pair = content.index_offset != 0;
    const int bytes = is_pair ? content.value_bytes : basic.alignment;
    Scalar first{0, bytes, bytes};
    first.is_signed = handle == MPI_LONG || handle == MPI_LONG_INT;
    first.is_long_double = bytes == sizeof(long double) &&
                           (content.family == Family::real || content.family == Family::complex ||
                            content.family == Family::real_with_index);
    if (first.is_signed || handle == MPI_UNSIGNED_LONG)
        first.external_bytes = 4;
    if (handle == MPI_WCHAR)
        first.external_bytes = 2;
    const int rest = static_cast<int>(basic.size) - bytes;
    return {first, is_pair ? Scalar{content.index_offset, rest, rest}
                           : Scalar{bytes, rest, rest, false, rest != 0 && first.is_long_double}};
}

// A value that is too wide keeps its least significant bytes, as the standard says.
void write_scalar(const Scalar& scalar, const std::byte* value, std::byte* out) {
    Binary128 widened = 0;
    if (scalar.is_long_double) {
        long double native = 0;
        std::memcpy(&native, value, sizeof native);
        widened = native;
        value = reinterpret_cast<const std::byte*>(&widened);
    }
    std::reverse_copy(value, value + scalar.external_bytes, out);
}

void read_scalar(const Scalar& scalar, const std::byte* in, std::byte* value) {
    const bool negative = scalar.is_signed && static_cast<signed char>(in[0]) < 0;
    std::fill(std::reverse_copy(in, in + scalar.external_bytes, value), value + scalar.bytes,
              negative ? std::byte{0xff} : std::byte{0});
    if (scalar.is_long_double) {
        Binary128 wide = 0;
        std::memcpy(&wide, value, sizeof wide);
        const auto native = static_cast<long double>(wide);
        std::memcpy(value, &native, sizeof native);
    }
}

void for_each_scalar(const Datatype& type, const void* buffer, std::int64_t count,
                     FunctionRef<void(const Scalar&, std::byte*)> visit) {
    for_each_run(type, buffer, count,
                 [&](const Datatype& basic, std::byte* first, std::int64_t length) {
                     const std::array<Scalar, 2> scalars = scalars_of(basic);
                     for (std::int64_t index = 0; index < length; ++index)
                         for (const Scalar& scalar : scalars)
                             if (scalar.bytes != 0)
                                 visit(scalar, basic.element(first, index) + scalar.offset);
                 });
}

} // namespace

std::uint64_t external_bytes(const Datatype& type, std::int64_t count) {
    // No value grows, so nothing overflows if the native size does not.
    const std::uint64_t native_bytes = type.bytes(count);
    if (const Datatype* basic = basic_type_of(type)) {
        const auto [first, second] = scalars_of(*basic);
        return native_bytes / basic->size * (first.external_bytes + second.external_bytes);
    }
    std::uint64_t bytes = 0;
    for (const Block& block : as_derived(type).blocks)
        bytes += external_bytes(*block.type, block.count);
    return bytes * as_derived(type).repeats * count;
}

void pack_external(const Datatype& type, const void* buffer, std::int64_t count, std::byte* out) {
    for_each_scalar(type, buffer, count, [&](const Scalar& scalar, const std::byte* value) {
        write_scalar(scalar, value, std::exchange(out, out + scalar.external_bytes));
    });
}

void unpack_external(const Datatype& type, void* buffer, std::int64_t count, const std::byte* in) {
    for_each_scalar(type, buffer, count, [&](const Scalar& scalar, std::byte* value) {
        read_scalar(scalar, std::exchange(in, in + scalar.external_bytes), value);
    });
}

} // namespace minimpi::datatype
