// Notes where a rank calls exit, since it has no stack to read once it is gone.
#include "agent/job.hpp"
#include "agent/system.hpp"

#include <cstdlib>

namespace mpirepro::agent {

MPIREPRO_EXPORT void exit(int status) noexcept {
    if (const Thread* self = controlled())
        job->rank_of(*self).exit_site = __builtin_return_address(0);
    MPIREPRO_REAL(exit)(status);
    __builtin_unreachable();
}

} // namespace mpirepro::agent
