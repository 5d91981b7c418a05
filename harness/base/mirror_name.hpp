// The name by which the harness and the agent both know a run's private copies.
#pragma once

namespace mpirepro {

inline constexpr const char* mirror_name = "mpirepro-private";

} // namespace mpirepro
