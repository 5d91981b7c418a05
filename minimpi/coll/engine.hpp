// The blocking, non-blocking and persistent way to run a schedule.
#pragma once

#include "coll/call.hpp"
#include "coll/schedule.hpp"
#include "core/function_ref.hpp"

namespace minimpi::coll {

// Checks a call's arguments and writes its schedule. If it fails, no collective takes place.
using Plan = FunctionRef<void(Schedule&)>;

void run_blocking(Communicator& comm, Plan plan, control::Token part_of = control::no_token,
                  Call call = {});
Request& start_nonblocking(Communicator& comm, Plan plan, Call call = {});
Request& make_persistent(Communicator& comm, Plan plan);

} // namespace minimpi::coll
