// What a live process is to an MPI job.
#pragma once

#include <optional>
#include <sys/types.h>

namespace mpirepro {

struct Role {
    std::optional<int> rank; // a rank's helpers have its number too
    bool uses_mpi = false;
    // What a launcher started as a rank, or the MPI program under that script, or one that was
    // started alone. What such a program starts is a helper.
    bool is_rank = false;
    bool is_launcher = false;
    pid_t parent = 0;
};

// `thread` is any live thread of the process.
Role role_of(pid_t thread);

} // namespace mpirepro
