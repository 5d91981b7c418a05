// Learns of a report by AddressSanitizer or its relatives, if the program was built with one.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

// The callback runs once the report is printed, before the process exits.
void call_when_sanitizer_fails(void (*callback)());

Failure sanitizer_failure(const Thread& self);

// AddressSanitizer's notes on the program's memory span terabytes, and hold none of its state.
bool is_shadow_memory(std::uintptr_t address);

} // namespace mpirepro::agent
