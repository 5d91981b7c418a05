// The memory of MPI_Alloc_mem, and the alignment of what MPI allocates.
#pragma once

#include "info/info.hpp"

namespace minimpi::rma {

// What the hint mpi_minimum_memory_alignment asks for, or 0.
std::size_t alignment_from(const Hints& hints);
// Zeroed, never null, aligned as the hints ask, and for std::free.
void* allocate_memory(std::int64_t bytes, const Hints& hints);

} // namespace minimpi::rma
