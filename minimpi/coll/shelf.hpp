// Where collectives come from and go to. The last few stay on a shelf with their schedules, so
// that a repeated call neither checks its arguments again nor allocates.
#pragma once

#include "coll/collective.hpp"
#include "coll/engine.hpp"

namespace minimpi::coll {

// It holds a reference to the communicator until it is put away.
Collective& obtain_collective(Communicator& comm, Call call, Plan plan);
void put_away(Collective& collective);
void clear_shelf();

} // namespace minimpi::coll
