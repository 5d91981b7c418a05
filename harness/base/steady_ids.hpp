// The ids that ranks are told in place of their own, so that a seed made from one repeats.
#pragma once

#include "control/job.hpp"

#include <sys/types.h>

namespace mpirepro {

// Above the kernel's limit of 2^22, so that no real process has one, but of as many digits.
inline constexpr pid_t first_steady_id = 4'713'000;
inline constexpr pid_t steady_ids_end = first_steady_id + minimpi::job::ranks_max;

constexpr bool is_steady_id(long id) {
    return id >= first_steady_id && id < steady_ids_end;
}

} // namespace mpirepro
