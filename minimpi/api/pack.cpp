// The calls that pack data into a buffer of the program's, and unpack them.
#include "api/entry.hpp"
#include "comm/communicator.hpp"
#include "datatype/datatype.hpp"

using namespace minimpi;

namespace {

// The next bytes of a packed buffer, which `position` then moves past.
std::span<std::byte> advance_in_packed(const void* packed, int size, int* position,
                                       std::uint64_t bytes) {
    int& at = api::out(position);
    require(at >= 0 && at <= size, MPI_ERR_ARG, "the position is outside the packed buffer");
    if (bytes > static_cast<std::uint64_t>(size - at))
        fail(MPI_ERR_TRUNCATE, "%lu bytes are needed, but the packed buffer has %d left", bytes,
             size - at);
    require(packed != nullptr || bytes == 0, MPI_ERR_BUFFER, "the packed buffer is null");
    return {Datatype::displaced(packed, std::exchange(at, at + static_cast<int>(bytes))), bytes};
}

const Datatype& type_to_pack(const void* buffer, std::int64_t count, MPI_Datatype handle,
                             MPI_Comm comm) {
    communicator_from(comm);
    const Datatype& type = datatype_from(handle);
    check_buffer(buffer, count, type);
    return type;
}

} // namespace

MINIMPI_EXPORT(Pack);
int PMPI_Pack(const void* inbuf, int incount, MPI_Datatype type, void* outbuf, int outsize,
              int* position, MPI_Comm comm) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const Datatype& layout = type_to_pack(inbuf, incount, type, comm);
        pack(layout, inbuf, 0, advance_in_packed(outbuf, outsize, position, layout.bytes(incount)));
    });
}

MINIMPI_EXPORT(Unpack);
int PMPI_Unpack(const void* inbuf, int insize, int* position, void* outbuf, int outcount,
                MPI_Datatype type, MPI_Comm comm) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const Datatype& layout = type_to_pack(outbuf, outcount, type, comm);
        unpack(layout, outbuf, 0,
               advance_in_packed(inbuf, insize, position, layout.bytes(outcount)));
    });
}

MINIMPI_EXPORT(Pack_size);
int PMPI_Pack_size(int incount, MPI_Datatype type, MPI_Comm comm, int* size) {
    return api::call(MINIMPI_HERE, comm, [&] {
        communicator_from(comm);
        const std::uint64_t bytes = any_datatype_from(type).bytes(incount);
        api::out(size) = std::in_range<int>(bytes) ? static_cast<int>(bytes) : MPI_UNDEFINED;
    });
}
