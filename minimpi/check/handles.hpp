// Which objects exist, and which of them the program holds a handle to.
#pragma once

#include "check/calls.hpp"

namespace minimpi::check {

// At the end of a call: notes whether it gave the program a handle, or took one back.
void note_handle_change(const PassedHandle& passed);
void report_leaks();

} // namespace minimpi::check
