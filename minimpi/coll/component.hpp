// The state of the component "coll / nbc", which runs every collective.
#pragma once

#include "coll/collective.hpp"
#include "core/free_list.hpp"

namespace minimpi::coll {

extern ListObject<Collective> active_requests;
extern FreeList collective_blocks;

bool progress_collectives();

} // namespace minimpi::coll
