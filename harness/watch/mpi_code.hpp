// Tells MPI's code, and libc's, from the program's, for any MPI.
#pragma once

#include "report/signature.hpp"

namespace mpirepro {

bool is_mpi_library(std::string_view file_name);
bool is_mpi_frame(const Frame& frame);
bool is_libc_frame(const Frame& frame);

// A call that returns at once whether or not anything has happened, such as MPI_Test.
bool is_mpi_poll(const Frame& frame);

// Whether MPI is ending the job, for MPI_Abort or a fatal error.
bool is_aborting(const Stack& stack);

// The stack from the program's call into MPI, or else into libc. What lies inside that call
// differs from run to run. PMPI_Send is named MPI_Send.
Stack from_outermost_call(const Stack& stack);

} // namespace mpirepro
