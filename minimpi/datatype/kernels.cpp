// One loop for each predefined operator and each representation of a value.
#include "datatype/kernels.hpp"

#include "datatype/predefined.hpp"

#include <type_traits>

namespace minimpi::datatype {
namespace {

template <class T>
T load_unaligned(const std::byte* address) {
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

// All loads come before the store, so that the compiler may use one vector for each operand.
template <class T, class Combine, std::size_t count>
[[gnu::always_inline]] inline void combine_group(const std::byte* left, const std::byte* right,
                                                 std::byte* out) {
    std::array<T, count> results;
    for (std::size_t i = 0; i < count; ++i)
        results[i] = static_cast<T>(Combine{}(load_unaligned<T>(left + i * sizeof(T)),
                                              load_unaligned<T>(right + i * sizeof(T))));
    std::memcpy(out, results.data(), sizeof results);
}

template <class T, class Combine>
void combine_arrays(const std::byte* left, const std::byte* right, std::byte* out,
                    std::size_t bytes) {
    constexpr std::size_t vector_bytes = 16;
    constexpr std::size_t turn_bytes = 4 * vector_bytes;
    std::size_t at = 0;
    if constexpr (sizeof(T) < vector_bytes) {
        const auto combine_vector = [&](std::size_t first) __attribute__((always_inline)) {
            combine_group<T, Combine, vector_bytes / sizeof(T)>(left + first, right + first,
                                                                out + first);
        };
        for (; at + turn_bytes <= bytes; at += turn_bytes) {
            combine_vector(at);
            combine_vector(at + vector_bytes);
            combine_vector(at + 2 * vector_bytes);
            combine_vector(at + 3 * vector_bytes);
        }
    }
    for (; at < bytes; at += sizeof(T))
        combine_group<T, Combine, 1>(left + at, right + at, out + at);
}

template <class T, class Combine>
Kernel kernel_of(Combine /*combine*/) {
    return combine_arrays<T, Combine>;
}

template <class T>
Kernel arithmetic_kernel(MPI_Op op) {
    if (op == MPI_SUM)
        return kernel_of<T>([](T a, T b) { return a + b; });
    if (op != MPI_PROD)
        return nullptr;
    // A narrow unsigned value would be promoted to int, whose overflow is undefined.
    using Wide = std::conditional_t<(sizeof(T) < sizeof(unsigned)), unsigned, T>;
    return kernel_of<T>([](Wide a, Wide b) { return a * b; });
}

template <class T>
Kernel ordering_kernel(MPI_Op op) {
    if (op == MPI_MIN)
        return kernel_of<T>([](T a, T b) { return a < b ? a : b; });
    return op == MPI_MAX ? kernel_of<T>([](T a, T b) { return a > b ? a : b; }) : nullptr;
}

template <class T>
Kernel bitwise_kernel(MPI_Op op) {
    if (op == MPI_BAND)
        return kernel_of<T>([](T a, T b) { return a & b; });
    if (op == MPI_BOR)
        return kernel_of<T>([](T a, T b) { return a | b; });
    return op == MPI_BXOR ? kernel_of<T>([](T a, T b) { return a ^ b; }) : nullptr;
}

template <class T>
Kernel logical_kernel(MPI_Op op) {
    if (op == MPI_LAND)
        return kernel_of<T>([](T a, T b) { return a != 0 && b != 0; });
    if (op == MPI_LOR)
        return kernel_of<T>([](T a, T b) { return a != 0 || b != 0; });
    return op == MPI_LXOR ? kernel_of<T>([](T a, T b) { return (a != 0) != (b != 0); }) : nullptr;
}

// Only the order depends on the sign: the other operators give the same bits either way.
template <class Signed, class Unsigned>
Kernel integer_kernel(MPI_Op op, Family family) {
    if (op == MPI_LAND || op == MPI_LOR || op == MPI_LXOR)
        return family == Family::other_integer || family == Family::byte
                   ? nullptr
                   : logical_kernel<Unsigned>(op);
    if (family == Family::logical)
        return nullptr;
    if (const Kernel kernel = bitwise_kernel<Unsigned>(op); kernel || family == Family::byte)
        return kernel;
    if (const Kernel kernel = arithmetic_kernel<Unsigned>(op))
        return kernel;
    return family == Family::c_unsigned ? ordering_kernel<Unsigned>(op)
                                        : ordering_kernel<Signed>(op);
}

template <class Value, class Index, bool maximum>
void combine_locations(const std::byte* left, const std::byte* right, std::byte* out,
                       std::size_t bytes) {
    using Both = Pair<Value, Index>;
    constexpr std::size_t index = offsetof(Both, index);
    for (std::size_t at = 0; at < bytes; at += sizeof(Both)) {
        const auto a = load_unaligned<Value>(left + at);
        const auto b = load_unaligned<Value>(right + at);
        const bool left_wins = a == b ? load_unaligned<Index>(left + at + index) <
                                            load_unaligned<Index>(right + at + index)
                               : maximum ? a > b
                                         : a < b;
        // Member by member, because the padding is not part of the buffer.
        if (const std::byte* winner = left_wins ? left : right; winner != out) {
            std::memcpy(out + at, winner + at, sizeof(Value));
            std::memcpy(out + at + index, winner + at + index, sizeof(Index));
        }
    }
}

template <class Value, class Index>
Kernel location_kernel(MPI_Op op) {
    if (op == MPI_MINLOC)
        return combine_locations<Value, Index, false>;
    return op == MPI_MAXLOC ? combine_locations<Value, Index, true> : nullptr;
}

template <class Real, class Complex>
Kernel floating_kernel(MPI_Op op, Family family) {
    switch (family) {
    case Family::complex: return arithmetic_kernel<Complex>(op);
    case Family::real_with_index: return location_kernel<Real, int>(op);
    case Family::real_with_real_index: return location_kernel<Real, Real>(op);
    default:
        return op == MPI_MIN || op == MPI_MAX ? ordering_kernel<Real>(op)
                                              : arithmetic_kernel<Real>(op);
    }
}

} // namespace

[[gnu::noinline]] Kernel find_kernel(MPI_Op op, const Datatype& basic) {
    const Family family = content_of(basic).family;
    const std::size_t bytes = content_of(basic).value_bytes / (family == Family::complex ? 2 : 1);
    switch (family) {
    case Family::none: return nullptr;
    case Family::integer_with_index:
        return bytes == sizeof(short) ? location_kernel<short, int>(op)
               : bytes == sizeof(int) ? location_kernel<int, int>(op)
                                      : location_kernel<long, int>(op);
    case Family::real:
    case Family::complex:
    case Family::real_with_index:
    case Family::real_with_real_index:
        return bytes == sizeof(float) ? floating_kernel<float, _Complex float>(op, family)
               : bytes == sizeof(double)
                   ? floating_kernel<double, _Complex double>(op, family)
                   : floating_kernel<long double, _Complex long double>(op, family);
    default: break;
    }
    switch (bytes) {
    case 1: return integer_kernel<std::int8_t, std::uint8_t>(op, family);
    case 2: return integer_kernel<std::int16_t, std::uint16_t>(op, family);
    case 4: return integer_kernel<std::int32_t, std::uint32_t>(op, family);
    case 8: return integer_kernel<std::int64_t, std::uint64_t>(op, family);
    default: return integer_kernel<__int128_t, __uint128_t>(op, family);
    }
}

} // namespace minimpi::datatype
