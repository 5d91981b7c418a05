// The collective calls that make a communicator from another.
//
// The caller holds the result's one reference. A rank that is left out gets null.
#pragma once

#include "comm/communicator.hpp"
#include "control/hooks.hpp"

namespace minimpi {

struct Request;

// For minimpi's own use: it has no attributes and no topology. `part_of` is as in
// coll/internal.hpp.
Communicator* duplicate_communicator(Communicator& parent,
                                     control::Token part_of = control::no_token);
Communicator* split_communicator(Communicator& parent, int color, int key);
// All of the parent's ranks call it, and their groups are equal or disjoint.
Communicator* create_communicator(Communicator& parent, const Group& group);
// Only the group's members need call it.
Communicator* create_communicator_among(Communicator& parent, const Group& group, int tag);

// The rest is what the makers of communicators share.

// With remote members, it is an intercommunicator. It inherits only the error handler.
Communicator* make_child(const Communicator& parent, const WorldRanks& members, Context context,
                         const WorldRanks& remote_members = {});

// These calls are not collectives of the communicator that carries their messages.
enum class CreationCall : std::uint8_t { group, intercommunicator };
// Checks the program's tag, and returns that of the inner messages.
int creation_tag(CreationCall call, int tag);
// Frees it too.
void await_creation_message(Request& message);

} // namespace minimpi
