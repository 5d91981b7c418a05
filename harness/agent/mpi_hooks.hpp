// The agent's side of minimpi's hook table.
#pragma once

#include "control/hooks.hpp"

namespace mpirepro::agent {

extern const minimpi::control::Hooks mpi_hooks;

} // namespace mpirepro::agent
