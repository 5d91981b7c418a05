// The collective calls that join two groups, and make one of the two.
#pragma once

#include "comm/communicator.hpp"

namespace minimpi {

// `peer_comm`, `remote_leader` and `tag` mean something only on the local leader.
Communicator* create_intercommunicator(Communicator& local, int local_leader, MPI_Comm peer_comm,
                                       int remote_leader, int tag);
Communicator* merge_intercommunicator(Communicator& parent, bool high);

} // namespace minimpi
