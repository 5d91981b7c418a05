// Reads and writes the fields of a status.
#include "p2p/status.hpp"

#include "api/entry.hpp"
#include "datatype/datatype.hpp"

#include <climits>

using namespace minimpi;

namespace {

int count_in(std::uint64_t bytes, const Datatype& type) {
    if (type.size == 0)
        return bytes == 0 ? 0 : MPI_UNDEFINED;
    const std::uint64_t count = bytes / type.size;
    return bytes % type.size == 0 && count <= INT_MAX ? static_cast<int>(count) : MPI_UNDEFINED;
}

int set_status_elements(api::Site site, MPI_Status* status, MPI_Datatype datatype,
                        MPI_Count count) {
    return api::call(site, nullptr, [&] {
        require(count >= 0, MPI_ERR_COUNT, "the count is negative");
        set_status_bytes(api::out(status), bytes_of_elements(any_datatype_from(datatype), count));
    });
}

} // namespace

MINIMPI_EXPORT(Get_count);
int PMPI_Get_count(const MPI_Status* status, MPI_Datatype datatype, int* count) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        api::out(count) = count_in(status_bytes(api::out(status)), any_datatype_from(datatype));
    });
}

MINIMPI_EXPORT(Status_set_elements);
int PMPI_Status_set_elements(MPI_Status* status, MPI_Datatype datatype, int count) {
    return set_status_elements(MINIMPI_HERE, status, datatype, count);
}

MINIMPI_EXPORT(Status_set_elements_x);
int PMPI_Status_set_elements_x(MPI_Status* status, MPI_Datatype datatype, MPI_Count count) {
    return set_status_elements(MINIMPI_HERE, status, datatype, count);
}

MINIMPI_EXPORT(Test_cancelled);
int PMPI_Test_cancelled(const MPI_Status* status, int* flag) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { api::out(flag) = status_cancelled(api::out(status)); });
}

MINIMPI_EXPORT(Status_set_cancelled);
int PMPI_Status_set_cancelled(MPI_Status* status, int flag) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { set_status_cancelled(api::out(status), flag != 0); });
}

#define MINIMPI_STATUS_FIELD(name, field)                                                          \
    MINIMPI_EXPORT(Status_get_##name);                                                             \
    int PMPI_Status_get_##name(const MPI_Status* status, int* value) {                             \
        return api::call(MINIMPI_HERE, nullptr,                                                    \
                         [&] { api::out(value) = api::out(status).field; });                       \
    }                                                                                              \
    MINIMPI_EXPORT(Status_set_##name);                                                             \
    int PMPI_Status_set_##name(MPI_Status* status, int value) {                                    \
        return api::call(MINIMPI_HERE, nullptr, [&] { api::out(status).field = value; });          \
    }

MINIMPI_STATUS_FIELD(source, MPI_SOURCE)
MINIMPI_STATUS_FIELD(tag, MPI_TAG)
MINIMPI_STATUS_FIELD(error, MPI_ERROR)
