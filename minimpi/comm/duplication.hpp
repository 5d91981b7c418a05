// The program's own duplicates of a communicator, which inherit its attributes and topology.
#pragma once

#include "comm/communicator.hpp"

namespace minimpi {

struct Request;

// The caller holds the result's one reference. It has no hints.
Communicator* duplicate_for_program(Communicator& parent);
// The duplicate is usable once the request is complete.
std::pair<Communicator*, Request*> start_duplicate_for_program(Communicator& parent);

} // namespace minimpi
