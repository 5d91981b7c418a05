// Under a scheduler, a receive from any source is matched here, and never by plain progress.
#pragma once

namespace minimpi::control {

bool wildcard_can_match();

// Offers the wildcard receives that can match, in turn, until the scheduler accepts a sender for
// one. False if there is none, or it declines them all. Call it when the job is quiet.
bool resolve_wildcard();

} // namespace minimpi::control
