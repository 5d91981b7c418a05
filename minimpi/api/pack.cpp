// The calls that pack data into a buffer of the program's, and unpack them.
#include "api/entry.hpp"
#include "comm/communicator.hpp"
#include "datatype/external32.hpp"

using namespace minimpi;

namespace {

// The next bytes of a packed buffer, which `position` then moves past.
template <class Integer>
std::span<std::byte> advance_in_packed(const void* packed, Integer size, Integer* position,
                                       std::uint64_t bytes) {
    Integer& at = api::out(position);
    require(at >= 0 && at <= size, MPI_ERR_ARG, "the position is outside the packed buffer");
    if (bytes > static_cast<std::uint64_t>(size - at))
        fail(MPI_ERR_TRUNCATE, "%lu bytes are needed, but the packed buffer has %ld left", bytes,
             std::int64_t{size - at});
    require(packed != nullptr || bytes == 0, MPI_ERR_BUFFER, "the packed buffer is null");
    return {Datatype::displaced(packed, std::exchange(at, at + static_cast<Integer>(bytes))),
            bytes};
}

const Datatype& type_to_pack(const void* buffer, std::int64_t count, MPI_Datatype handle,
                             MPI_Comm comm) {
    communicator_from(comm);
    const Datatype& type = datatype_from(handle);
    check_buffer(buffer, count, type);
    return type;
}

void require_external32(const char* representation) {
    require(representation != nullptr, MPI_ERR_ARG, "the data representation is null");
    require(std::strcmp(representation, "external32") == 0, MPI_ERR_UNSUPPORTED_DATAREP,
            "the only data representation is \"external32\"");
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

MINIMPI_EXPORT(Pack_external);
int PMPI_Pack_external(const char* datarep, const void* inbuf, int incount, MPI_Datatype type,
                       void* outbuf, MPI_Aint outsize, MPI_Aint* position) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        require_external32(datarep);
        const Datatype& layout = type_to_pack(inbuf, incount, type, MPI_COMM_SELF);
        const std::uint64_t bytes = datatype::external_bytes(layout, incount);
        datatype::pack_external(layout, inbuf, incount,
                                advance_in_packed(outbuf, outsize, position, bytes).data());
    });
}

MINIMPI_EXPORT(Unpack_external);
int PMPI_Unpack_external(const char datarep[], const void* inbuf, MPI_Aint insize,
                         MPI_Aint* position, void* outbuf, int outcount, MPI_Datatype type) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        require_external32(datarep);
        const Datatype& layout = type_to_pack(outbuf, outcount, type, MPI_COMM_SELF);
        const std::uint64_t bytes = datatype::external_bytes(layout, outcount);
        datatype::unpack_external(layout, outbuf, outcount,
                                  advance_in_packed(inbuf, insize, position, bytes).data());
    });
}

MINIMPI_EXPORT(Pack_external_size);
int PMPI_Pack_external_size(const char* datarep, int incount, MPI_Datatype type, MPI_Aint* size) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        require_external32(datarep);
        api::out(size) =
            static_cast<MPI_Aint>(datatype::external_bytes(any_datatype_from(type), incount));
    });
}
