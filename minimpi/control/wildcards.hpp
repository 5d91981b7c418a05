// Under a scheduler, a receive from any source is matched only here.
#pragma once

namespace minimpi::control {

bool wildcard_can_match();

// Offers the wildcard receives that can match, in turn, until the scheduler accepts a sender for
// one. False if there is none, or it declines them all. Call it when the job is quiet.
bool resolve_wildcard();

// The same for a call that has an answer already, if the scheduler wants to widen its options.
bool resolve_wildcard_if_asked();

// For each poll. A rank that never has to sleep must still match its receives in the end.
bool resolve_overdue_wildcard();

} // namespace minimpi::control
