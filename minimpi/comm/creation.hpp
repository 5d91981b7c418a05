// The collective calls that make a communicator from another.
//
// The caller holds the result's one reference. A rank that is left out gets null.
#pragma once

#include "comm/communicator.hpp"
#include "control/hooks.hpp"

namespace minimpi {

// `part_of` is as in coll/internal.hpp.
Communicator* duplicate_communicator(Communicator& parent,
                                     control::Token part_of = control::no_token);
Communicator* split_communicator(Communicator& parent, int color, int key);
// All of the parent's ranks call it, and their groups are equal or disjoint.
Communicator* create_communicator(Communicator& parent, const Group& group);
// Only the group's members need call it.
Communicator* create_communicator_among(Communicator& parent, const Group& group, int tag);

} // namespace minimpi
