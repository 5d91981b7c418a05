// The server's work for one run: fork the ranks, follow them, and clear them away.
#pragma once

namespace mpirepro::agent {

// Once, before the first run.
void prepare_ranks();

// Returns true in each rank, when it first holds the baton, and false in the server.
bool fork_ranks(const void* stack_base);

void await_end_of_run();
void reap_ranks();

} // namespace mpirepro::agent
