// The server's work for one run: start the ranks, follow them, and clear them away.
#pragma once

namespace mpirepro::agent {

// Once, before the first run.
void prepare_ranks();

// Returns true in each rank, when it first holds the baton, and false in the server.
// The ranks do not keep `server_channel`.
bool start_ranks(const void* stack_base, int server_channel);

void await_end_of_run();
// Ends them, unless all have reset themselves for another run.
void put_ranks_away();
// Ends even those that wait for the next run.
void reap_ranks();

} // namespace mpirepro::agent
