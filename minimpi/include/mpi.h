/* The C interface of minimpi: the standard ABI of MPI 5.0, for C89 and later and for C++. */
#ifndef MINIMPI_MPI_H
#define MINIMPI_MPI_H

#include "mpi/types.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "mpi/attributes.h"
#include "mpi/communication.h"
#include "mpi/datatypes.h"
#include "mpi/environment.h"
#include "mpi/errors.h"
#include "mpi/files.h"
#include "mpi/tool_interface.h"
#include "mpi/windows.h"

/* Each function has a second name, through which a profiling library reaches the real one. Both
 * stay visible under -fvisibility=hidden. */
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
#define MINIMPI_FUNCTION(result, name, parameters)                                                 \
    result MPI_##name parameters;                                                                  \
    result PMPI_##name parameters;
#include "mpi/functions.h"
#undef MINIMPI_FUNCTION
#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
