// Looks for a message without receiving it.
#pragma once

#include "control/offer.hpp"
#include "p2p/matching.hpp"

namespace minimpi::p2p {

// Null only if the call does not block. The peer is not MPI_PROC_NULL.
Message* probe(const Address& from, control::Manner manner, control::Token operation);

} // namespace minimpi::p2p
