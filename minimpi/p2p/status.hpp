// What an operation reports, and how that is kept in an MPI_Status.
#pragma once

#include <cstdint>
#include <cstring>
#include <mpi.h>

namespace minimpi {

// The default is the standard's empty status.
struct Outcome {
    std::uint64_t bytes = 0;
    int source = MPI_ANY_SOURCE;
    int tag = MPI_ANY_TAG;
    int error = MPI_SUCCESS;
    bool cancelled = false;
};

inline constexpr Outcome proc_null_outcome{.source = MPI_PROC_NULL};

// The first two private fields hold the length in bytes, and the third says "cancelled".
inline std::uint64_t status_bytes(const MPI_Status& status) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, status.MPI_internal, sizeof bytes);
    return bytes;
}
inline void set_status_bytes(MPI_Status& status, std::uint64_t bytes) {
    std::memcpy(status.MPI_internal, &bytes, sizeof bytes);
}
inline bool status_cancelled(const MPI_Status& status) {
    return status.MPI_internal[2] != 0;
}
inline void set_status_cancelled(MPI_Status& status, bool cancelled) {
    status.MPI_internal[2] = cancelled ? 1 : 0;
}

// Leaves MPI_ERROR alone: only a call that returns MPI_ERR_IN_STATUS may change it.
inline void write_status(MPI_Status* status, const Outcome& outcome) {
    if (status == MPI_STATUS_IGNORE)
        return;
    status->MPI_SOURCE = outcome.source;
    status->MPI_TAG = outcome.tag;
    set_status_bytes(*status, outcome.bytes);
    set_status_cancelled(*status, outcome.cancelled);
}

} // namespace minimpi
