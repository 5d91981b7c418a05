// The table of predefined datatypes. It holds no pointers, so every process shares its pages.
#include "datatype/predefined.hpp"

#include <type_traits>

namespace minimpi::datatype {
namespace {

struct PredefinedTables {
    std::array<Datatype, handle_count> types{};
    std::array<Content, handle_count> contents{};

    constexpr void sized(std::uint16_t handle, Family family, std::uint8_t bytes,
                         std::uint16_t alignment) {
        Datatype& type = types[handle - first_handle];
        type.size = type.extent = type.true_extent = bytes;
        type.flags =
            Datatype::predefined | Datatype::committed | Datatype::one_run | Datatype::contiguous;
        type.basic = handle;
        type.alignment = alignment;
        type.elements = 1;
        contents[handle - first_handle] = {family, bytes};
    }

    template <class T>
    constexpr void scalar(std::uint16_t handle, Family family) {
        sized(handle, family, sizeof(T), alignof(T));
    }

    template <class Value, class Index>
    constexpr void pair(std::uint16_t handle) {
        using Both = Pair<Value, Index>;
        const Family family = std::is_integral_v<Value>   ? Family::integer_with_index
                              : std::is_integral_v<Index> ? Family::real_with_index
                                                          : Family::real_with_real_index;
        sized(handle, family, sizeof(Value), alignof(Both));
        contents[handle - first_handle].index_offset = offsetof(Both, index);
        Datatype& type = types[handle - first_handle];
        type.size = sizeof(Value) + sizeof(Index);
        type.extent = sizeof(Both);
        type.true_extent = offsetof(Both, index) + sizeof(Index);
        type.elements = 2;
        if (type.size != type.extent)
            type.flags &= ~Datatype::contiguous;
        if (type.size != type.true_extent)
            type.flags &= ~Datatype::one_run;
    }
};

// The handles are numbers here because a cast to a pointer is no constant expression.
constexpr PredefinedTables make_predefined_tables() {
    using enum Family;
    // The standard allows no arithmetic on MPI_CHAR, but programs rely on MPICH and Open MPI doing
    // it.
    const Family char_family = std::is_signed_v<char> ? c_signed : c_unsigned;
    PredefinedTables table;
    table.scalar<MPI_Aint>(0x201, other_integer);        // MPI_AINT
    table.scalar<MPI_Count>(0x202, other_integer);       // MPI_COUNT
    table.scalar<MPI_Offset>(0x203, other_integer);      // MPI_OFFSET
    table.scalar<char>(0x207, none);                     // MPI_PACKED
    table.scalar<short>(0x208, c_signed);                // MPI_SHORT
    table.scalar<int>(0x209, c_signed);                  // MPI_INT
    table.scalar<long>(0x20a, c_signed);                 // MPI_LONG
    table.scalar<long long>(0x20b, c_signed);            // MPI_LONG_LONG
    table.scalar<unsigned short>(0x20c, c_unsigned);     // MPI_UNSIGNED_SHORT
    table.scalar<unsigned>(0x20d, c_unsigned);           // MPI_UNSIGNED
    table.scalar<unsigned long>(0x20e, c_unsigned);      // MPI_UNSIGNED_LONG
    table.scalar<unsigned long long>(0x20f, c_unsigned); // MPI_UNSIGNED_LONG_LONG
    table.scalar<float>(0x210, real);                    // MPI_FLOAT
    table.scalar<float[2]>(0x212, complex);              // MPI_C_FLOAT_COMPLEX
    table.scalar<float[2]>(0x213, complex);              // MPI_CXX_FLOAT_COMPLEX
    table.scalar<double>(0x214, real);                   // MPI_DOUBLE
    table.scalar<double[2]>(0x216, complex);             // MPI_C_DOUBLE_COMPLEX
    table.scalar<double[2]>(0x217, complex);             // MPI_CXX_DOUBLE_COMPLEX
    table.scalar<int>(0x218, logical);                   // MPI_LOGICAL
    table.scalar<int>(0x219, other_integer);             // MPI_INTEGER
    table.scalar<float>(0x21a, real);                    // MPI_REAL
    table.scalar<float[2]>(0x21b, complex);              // MPI_COMPLEX
    table.scalar<double>(0x21c, real);                   // MPI_DOUBLE_PRECISION
    table.scalar<double[2]>(0x21d, complex);             // MPI_DOUBLE_COMPLEX
    table.scalar<char>(0x21e, none);                     // MPI_CHARACTER
    table.scalar<long double>(0x220, real);              // MPI_LONG_DOUBLE
    table.scalar<long double[2]>(0x224, complex);        // MPI_C_LONG_DOUBLE_COMPLEX
    table.scalar<long double[2]>(0x225, complex);        // MPI_CXX_LONG_DOUBLE_COMPLEX
    table.pair<float, int>(0x228);                       // MPI_FLOAT_INT
    table.pair<double, int>(0x229);                      // MPI_DOUBLE_INT
    table.pair<long, int>(0x22a);                        // MPI_LONG_INT
    table.pair<int, int>(0x22b);                         // MPI_2INT
    table.pair<short, int>(0x22c);                       // MPI_SHORT_INT
    table.pair<long double, int>(0x22d);                 // MPI_LONG_DOUBLE_INT
    table.pair<float, float>(0x230);                     // MPI_2REAL
    table.pair<double, double>(0x231);                   // MPI_2DOUBLE_PRECISION
    table.pair<int, int>(0x232);                         // MPI_2INTEGER
    table.scalar<bool>(0x238, logical);                  // MPI_C_BOOL
    table.scalar<bool>(0x239, logical);                  // MPI_CXX_BOOL
    table.scalar<wchar_t>(0x23c, none);                  // MPI_WCHAR
    table.scalar<std::int8_t>(0x240, c_signed);          // MPI_INT8_T
    table.scalar<std::uint8_t>(0x241, c_unsigned);       // MPI_UINT8_T
    table.scalar<char>(0x243, char_family);              // MPI_CHAR
    table.scalar<signed char>(0x244, c_signed);          // MPI_SIGNED_CHAR
    table.scalar<unsigned char>(0x245, c_unsigned);      // MPI_UNSIGNED_CHAR
    table.scalar<char>(0x247, byte);                     // MPI_BYTE
    table.scalar<std::int16_t>(0x248, c_signed);         // MPI_INT16_T
    table.scalar<std::uint16_t>(0x249, c_unsigned);      // MPI_UINT16_T
    table.scalar<std::int32_t>(0x250, c_signed);         // MPI_INT32_T
    table.scalar<std::uint32_t>(0x251, c_unsigned);      // MPI_UINT32_T
    table.scalar<std::int64_t>(0x258, c_signed);         // MPI_INT64_T
    table.scalar<std::uint64_t>(0x259, c_unsigned);      // MPI_UINT64_T
    table.sized(0x2c0, logical, 1, 1);                   // MPI_LOGICAL1
    table.sized(0x2c1, other_integer, 1, 1);             // MPI_INTEGER1
    table.sized(0x2c8, logical, 2, 2);                   // MPI_LOGICAL2
    table.sized(0x2c9, other_integer, 2, 2);             // MPI_INTEGER2
    table.sized(0x2ca, none, 2, 2);                      // MPI_REAL2
    table.sized(0x2d0, logical, 4, 4);                   // MPI_LOGICAL4
    table.sized(0x2d1, other_integer, 4, 4);             // MPI_INTEGER4
    table.scalar<float>(0x2d2, real);                    // MPI_REAL4
    table.sized(0x2d3, none, 4, 2);                      // MPI_COMPLEX4
    table.sized(0x2d8, logical, 8, 8);                   // MPI_LOGICAL8
    table.sized(0x2d9, other_integer, 8, 8);             // MPI_INTEGER8
    table.scalar<double>(0x2da, real);                   // MPI_REAL8
    table.scalar<float[2]>(0x2db, complex);              // MPI_COMPLEX8
    table.sized(0x2e0, logical, 16, 16);                 // MPI_LOGICAL16
    table.sized(0x2e1, other_integer, 16, 16);           // MPI_INTEGER16
    table.sized(0x2e2, none, 16, 16);                    // MPI_REAL16
    table.scalar<double[2]>(0x2e3, complex);             // MPI_COMPLEX16
    table.sized(0x2eb, none, 32, 16);                    // MPI_COMPLEX32
    return table;
}

constexpr std::array<Content, handle_count> predefined_contents = make_predefined_tables().contents;

} // namespace

constexpr std::array<Datatype, handle_count> predefined_types = make_predefined_tables().types;

const Content& content_of(const Datatype& predefined) {
    return predefined_contents[predefined.basic - first_handle];
}

} // namespace minimpi::datatype
