// The memory of MPI_Alloc_mem and MPI_Win_allocate.
#pragma once

#include "info/info.hpp"

namespace minimpi::rma {

// Zeroed, never null, aligned as the hint mpi_minimum_memory_alignment asks, and for std::free.
void* allocate_memory(std::int64_t bytes, const Hints& hints);

} // namespace minimpi::rma
