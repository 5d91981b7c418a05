// What can spoil a run through no fault of the program's: a kill from outside, or a full disk.
#pragma once

#include "process/run.hpp"

#include <filesystem>

namespace mpirepro {

// True if a rank has ended by a signal that a process sent. Only another run shows whether the
// program does that to itself. After an inspection, it includes ranks that are gone since.
bool may_have_been_killed(const agent::RunBlock& block);

// Makes a run unknown that was killed again, by a signal that it cannot have caught.
void withdraw_if_killed(RunResult& result);

// Makes a run unknown if its files and output, which lie in `scratch`, may not have had room.
void withdraw_if_out_of_room(const std::filesystem::path& scratch, RunResult& result);

} // namespace mpirepro
