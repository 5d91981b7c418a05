// The point-to-point messages inside a collective. They travel on the communicator's collective
// context, and a scheduler sees no operation and no choice in them.
#pragma once

#include "p2p/buffer.hpp"
#include "p2p/request.hpp"

namespace minimpi::p2p {

// `peer` is a rank of the communicator, never a wildcard; any tag from 0 up will do. Poll
// is_complete or call wait_for, read `outcome` (error is MPI_ERR_TRUNCATE for a message that was
// too long), then call free_request. `on_behalf_of` is the operation that name_awaited names,
// together with the peer.
Request& send_internal(Communicator& comm, int peer, int tag, const Buffer& buffer,
                       control::Token on_behalf_of = control::no_token);
Request& receive_internal(Communicator& comm, int peer, int tag, const Buffer& buffer,
                          control::Token on_behalf_of = control::no_token);

} // namespace minimpi::p2p
