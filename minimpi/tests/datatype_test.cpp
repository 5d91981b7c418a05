// What no MPI call can steer: packing a range that begins and ends anywhere.
#include "catch.hpp"
#include "datatype/derived.hpp"

#include <algorithm>
#include <numeric>

using namespace minimpi;

namespace {

TypeRef strided_type(std::int64_t count, std::int64_t length, std::int64_t stride,
                     const TypeRef& part) {
    return datatype::make_vector({MPI_COMBINER_VECTOR, {count, length, stride}, {}, {part}});
}

} // namespace

TEST_CASE("any range of packed bytes is that part of the whole") {
    const TypeRef column = strided_type(3, 1, 2, datatype_from(MPI_INT));
    const TypeRef gapped = datatype_from(MPI_SHORT_INT);
    const TypeRef record = datatype::make_indexed(
        {MPI_COMBINER_STRUCT, {3, 2, 3, 1}, {40, 1, 8}, {gapped, byte_type(), column}});
    std::vector<std::uint8_t> memory(1024);
    std::iota(memory.begin(), memory.end(), 1);

    for (const TypeRef& type : {column, gapped, TypeRef(datatype_from(MPI_DOUBLE_INT)), record,
                                strided_type(2, 1, 2, record)}) {
        std::vector<std::byte> whole(type->bytes(2));
        pack(*type, memory.data(), 0, whole);
        std::vector<std::uint8_t> expected(memory.size());
        unpack(*type, expected.data(), 0, whole);

        for (std::size_t step = 1; step < whole.size(); ++step) {
            std::vector<std::byte> pieces(whole.size());
            std::vector<std::uint8_t> unpacked(memory.size());
            for (std::size_t at = 0; at < whole.size(); at += step) {
                const auto piece = std::span(pieces).subspan(at, std::min(step, whole.size() - at));
                pack(*type, memory.data(), at, piece);
                unpack(*type, unpacked.data(), at, piece);
            }
            REQUIRE(pieces == whole);
            REQUIRE(unpacked == expected);
        }
    }
}

TEST_CASE("the end of a type of a million million blocks is found at once") {
    const std::array<int, 3> values{7, 8, 9};
    const TypeRef ends = strided_type(2, 1, 2, datatype_from(MPI_INT));
    const TypeRef huge = strided_type(1'000'000, 1, 0, strided_type(1'000'000, 1, 0, ends));
    int last = 0;
    pack(*huge, values.data(), huge->size - sizeof last,
         std::as_writable_bytes(std::span(&last, 1)));
    CHECK(last == 9);
    CHECK(elements_in(*huge, huge->size - 4) == 2'000'000'000'000 - 1);
    CHECK(elements_in(*huge, huge->size - 3) == MPI_UNDEFINED);
    CHECK(bytes_of_elements(*huge, 3) == 12);
}
