// What minimpi can tell a program about its start and its machine.
#pragma once

#include "info/info.hpp"

namespace minimpi {

// Where a buffer may come from: MPI_Alloc_mem and the like, or the operating system.
inline constexpr const char* memory_kinds = "mpi,system";

// The contents of MPI_INFO_ENV. Without a command line, it uses the process's own.
Hints describe_start(std::span<char* const> command_line);

// All ranks share one machine, and minimpi binds them to no smaller part of it.
inline constexpr const char* machine_resource = "minimpi://Machine";
Hints describe_hardware();

} // namespace minimpi
