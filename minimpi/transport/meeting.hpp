// The barriers of MPI_Init and MPI_Finalize, which need no messages.
#pragma once

#include "control/hooks.hpp"

namespace minimpi::transport {

// Drives progress until every rank of the job has called it as often as this one.
void meet_all_ranks(control::Token operation);

} // namespace minimpi::transport
