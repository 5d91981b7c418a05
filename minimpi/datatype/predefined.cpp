// The table of predefined datatypes. It holds no pointers, so every process shares its pages.
#include "datatype/predefined.hpp"

#include <string_view>
#include <type_traits>

namespace minimpi::datatype {
namespace {

struct PredefinedTables {
    std::array<Datatype, handle_count> types{};
    std::array<Content, handle_count> contents{};

    constexpr void sized(std::uint16_t handle, std::string_view name, Family family,
                         std::uint8_t bytes, std::uint16_t alignment) {
        Datatype& type = types[handle - first_handle];
        type.size = type.extent = type.true_extent = bytes;
        type.flags =
            Datatype::predefined | Datatype::committed | Datatype::one_run | Datatype::contiguous;
        type.basic = handle;
        type.alignment = alignment;
        type.elements = 1;
        contents[handle - first_handle] = {family, bytes};
        name.copy(contents[handle - first_handle].name.data(), name.size());
    }

    template <class T>
    constexpr void scalar(std::uint16_t handle, std::string_view name, Family family) {
        sized(handle, name, family, sizeof(T), alignof(T));
    }

    template <class Value, class Index>
    constexpr void pair(std::uint16_t handle, std::string_view name) {
        using Both = Pair<Value, Index>;
        const Family family = std::is_integral_v<Value>   ? Family::integer_with_index
                              : std::is_integral_v<Index> ? Family::real_with_index
                                                          : Family::real_with_real_index;
        sized(handle, name, family, sizeof(Value), alignof(Both));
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
    table.scalar<MPI_Aint>(0x201, "MPI_AINT", c_signed);
    table.scalar<MPI_Count>(0x202, "MPI_COUNT", c_signed);
    table.scalar<MPI_Offset>(0x203, "MPI_OFFSET", c_signed);
    table.scalar<char>(0x207, "MPI_PACKED", none);
    table.scalar<short>(0x208, "MPI_SHORT", c_signed);
    table.scalar<int>(0x209, "MPI_INT", c_signed);
    table.scalar<long>(0x20a, "MPI_LONG", c_signed);
    table.scalar<long long>(0x20b, "MPI_LONG_LONG_INT", c_signed);
    table.scalar<unsigned short>(0x20c, "MPI_UNSIGNED_SHORT", c_unsigned);
    table.scalar<unsigned>(0x20d, "MPI_UNSIGNED", c_unsigned);
    table.scalar<unsigned long>(0x20e, "MPI_UNSIGNED_LONG", c_unsigned);
    table.scalar<unsigned long long>(0x20f, "MPI_UNSIGNED_LONG_LONG", c_unsigned);
    table.scalar<float>(0x210, "MPI_FLOAT", real);
    table.scalar<float[2]>(0x212, "MPI_C_COMPLEX", complex);
    table.scalar<float[2]>(0x213, "MPI_CXX_FLOAT_COMPLEX", complex);
    table.scalar<double>(0x214, "MPI_DOUBLE", real);
    table.scalar<double[2]>(0x216, "MPI_C_DOUBLE_COMPLEX", complex);
    table.scalar<double[2]>(0x217, "MPI_CXX_DOUBLE_COMPLEX", complex);
    table.scalar<int>(0x218, "MPI_LOGICAL", logical);
    table.scalar<int>(0x219, "MPI_INTEGER", other_integer);
    table.scalar<float>(0x21a, "MPI_REAL", real);
    table.scalar<float[2]>(0x21b, "MPI_COMPLEX", complex);
    table.scalar<double>(0x21c, "MPI_DOUBLE_PRECISION", real);
    table.scalar<double[2]>(0x21d, "MPI_DOUBLE_COMPLEX", complex);
    table.scalar<char>(0x21e, "MPI_CHARACTER", none);
    table.scalar<long double>(0x220, "MPI_LONG_DOUBLE", real);
    table.scalar<long double[2]>(0x224, "MPI_C_LONG_DOUBLE_COMPLEX", complex);
    table.scalar<long double[2]>(0x225, "MPI_CXX_LONG_DOUBLE_COMPLEX", complex);
    table.pair<float, int>(0x228, "MPI_FLOAT_INT");
    table.pair<double, int>(0x229, "MPI_DOUBLE_INT");
    table.pair<long, int>(0x22a, "MPI_LONG_INT");
    table.pair<int, int>(0x22b, "MPI_2INT");
    table.pair<short, int>(0x22c, "MPI_SHORT_INT");
    table.pair<long double, int>(0x22d, "MPI_LONG_DOUBLE_INT");
    table.pair<float, float>(0x230, "MPI_2REAL");
    table.pair<double, double>(0x231, "MPI_2DOUBLE_PRECISION");
    table.pair<int, int>(0x232, "MPI_2INTEGER");
    table.scalar<bool>(0x238, "MPI_C_BOOL", logical);
    table.scalar<bool>(0x239, "MPI_CXX_BOOL", logical);
    table.scalar<wchar_t>(0x23c, "MPI_WCHAR", none);
    table.scalar<std::int8_t>(0x240, "MPI_INT8_T", c_signed);
    table.scalar<std::uint8_t>(0x241, "MPI_UINT8_T", c_unsigned);
    table.scalar<char>(0x243, "MPI_CHAR", char_family);
    table.scalar<signed char>(0x244, "MPI_SIGNED_CHAR", c_signed);
    table.scalar<unsigned char>(0x245, "MPI_UNSIGNED_CHAR", c_unsigned);
    table.scalar<char>(0x247, "MPI_BYTE", byte);
    table.scalar<std::int16_t>(0x248, "MPI_INT16_T", c_signed);
    table.scalar<std::uint16_t>(0x249, "MPI_UINT16_T", c_unsigned);
    table.scalar<std::int32_t>(0x250, "MPI_INT32_T", c_signed);
    table.scalar<std::uint32_t>(0x251, "MPI_UINT32_T", c_unsigned);
    table.scalar<std::int64_t>(0x258, "MPI_INT64_T", c_signed);
    table.scalar<std::uint64_t>(0x259, "MPI_UINT64_T", c_unsigned);
    table.sized(0x2c0, "MPI_LOGICAL1", logical, 1, 1);
    table.sized(0x2c1, "MPI_INTEGER1", other_integer, 1, 1);
    table.sized(0x2c8, "MPI_LOGICAL2", logical, 2, 2);
    table.sized(0x2c9, "MPI_INTEGER2", other_integer, 2, 2);
    table.sized(0x2ca, "MPI_REAL2", none, 2, 2);
    table.sized(0x2d0, "MPI_LOGICAL4", logical, 4, 4);
    table.sized(0x2d1, "MPI_INTEGER4", other_integer, 4, 4);
    table.scalar<float>(0x2d2, "MPI_REAL4", real);
    table.sized(0x2d3, "MPI_COMPLEX4", none, 4, 2);
    table.sized(0x2d8, "MPI_LOGICAL8", logical, 8, 8);
    table.sized(0x2d9, "MPI_INTEGER8", other_integer, 8, 8);
    table.scalar<double>(0x2da, "MPI_REAL8", real);
    table.scalar<float[2]>(0x2db, "MPI_COMPLEX8", complex);
    table.sized(0x2e0, "MPI_LOGICAL16", logical, 16, 16);
    table.sized(0x2e1, "MPI_INTEGER16", other_integer, 16, 16);
    table.sized(0x2e2, "MPI_REAL16", none, 16, 16);
    table.scalar<double[2]>(0x2e3, "MPI_COMPLEX16", complex);
    table.sized(0x2eb, "MPI_COMPLEX32", none, 32, 16);
    return table;
}

constexpr std::array<Content, handle_count> predefined_contents = make_predefined_tables().contents;

} // namespace

constexpr std::array<Datatype, handle_count> predefined_types = make_predefined_tables().types;

const Content& content_of(const Datatype& predefined) {
    return predefined_contents[predefined.basic - first_handle];
}

} // namespace minimpi::datatype
