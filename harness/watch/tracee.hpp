// Reads and changes a thread that is stopped under ptrace. Only its tracer may call these.
#pragma once

#include "base/processor.hpp"

#include <optional>
#include <string>
#include <sys/types.h>

namespace mpirepro::tracee {

// Empty if the thread has been killed meanwhile.
std::optional<processor::Registers> registers_of(pid_t thread);
std::string floating_point_registers_of(pid_t thread);
void jump(pid_t thread, std::uint64_t address);

// As much of the range as is mapped, from its start.
std::string read(pid_t thread, std::uint64_t address, std::size_t size);
std::uint64_t word_at(pid_t thread, std::uint64_t address);
// Also into code, of which the process then gets a copy of its own.
bool write(pid_t thread, std::uint64_t address, std::string_view bytes);

} // namespace mpirepro::tracee
