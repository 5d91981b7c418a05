// Notes each way in which a run can fail, as it happens.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

void record_failure(const Failure& failure);
void record_hang(const Thread& thread, HangCause cause, const void* site);

// Ends the run: as a deadlock, unless every rank has exited or one has failed.
void nothing_can_run();

// For the server, when a rank's process is gone. `status` is waitpid's.
void rank_exited(int rank, int status);

} // namespace mpirepro::agent
