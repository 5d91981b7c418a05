// The RMA transfers that are under way anywhere in the job.
#pragma once

#include "check/memory_use.hpp"

namespace minimpi::check {

// Both report a conflict with a transfer into or out of this rank's memory. True if there is one.
bool check_against_remote_accesses(MemoryUse& buffer);
void check_against_remote_accesses(Range range, Mode mode, const Call& access);

void note_transfer_request_complete(control::Token token);

} // namespace minimpi::check
