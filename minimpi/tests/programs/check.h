// The one assertion of the test programs. It names the rank and the line, and ends the job.
#pragma once

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))

// For what other libraries get wrong, or need not do.
#ifdef MINIMPI_MPI_H
enum { ON_MINIMPI = 1 };
#else
enum { ON_MINIMPI = 0 };
#endif

static inline void check_failed(const char* condition, const char* file, int line) {
    int initialized = 0, finalized = 0, rank = -1;
    MPI_Initialized(&initialized);
    MPI_Finalized(&finalized);
    if (initialized && !finalized)
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    fprintf(stderr, "%s:%d: rank %d: CHECK(%s) failed\n", file, line, rank, condition);
    exit(EXIT_FAILURE);
}

static inline int class_of(int code) {
    int error_class = -1;
    MPI_Error_class(code, &error_class);
    return error_class;
}
