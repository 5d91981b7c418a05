// Translates between the ranks' real process ids and the steady ones that they are told.
#pragma once

#include "base/steady_ids.hpp"

namespace mpirepro::agent {

// Each returns any other id unchanged.
pid_t real_id_of(pid_t id);
pid_t steady_id_of(pid_t id);

} // namespace mpirepro::agent
