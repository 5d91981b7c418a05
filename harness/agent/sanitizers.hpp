// Learns of a report by AddressSanitizer or its relatives, if the program was built with one.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

// The callback runs once the report is printed, before the process exits.
void call_when_sanitizer_fails(void (*callback)());

Failure sanitizer_failure(const Thread& self);

} // namespace mpirepro::agent
