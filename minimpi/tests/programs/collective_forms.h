// Lets one test run a collective in its blocking, non-blocking and persistent form.
#pragma once

#include "check.h"

enum { BLOCKING, NONBLOCKING, PERSISTENT, FORMS };
static int form, rank, size;

// `fill` sets the buffers up. A persistent request runs twice, and is made before the first fill.
#define RUN(...) RUN_ON(MPI_COMM_WORLD, __VA_ARGS__)
#define RUN_ON(comm, fill, Name, Iname, ...)                                                       \
    do {                                                                                           \
        MPI_Request request = MPI_REQUEST_NULL;                                                    \
        if (form == PERSISTENT) {                                                                  \
            MPI_##Name##_init(__VA_ARGS__, comm, MPI_INFO_NULL, &request);                         \
            for (int run = 0; run < 2; run++) {                                                    \
                fill;                                                                              \
                MPI_Start(&request);                                                               \
                MPI_Wait(&request, MPI_STATUS_IGNORE);                                             \
            }                                                                                      \
            MPI_Request_free(&request);                                                            \
            break;                                                                                 \
        }                                                                                          \
        fill;                                                                                      \
        if (form == BLOCKING)                                                                      \
            MPI_##Name(__VA_ARGS__, comm);                                                         \
        else                                                                                       \
            MPI_##Iname(__VA_ARGS__, comm, &request);                                              \
        MPI_Wait(&request, MPI_STATUS_IGNORE);                                                     \
    } while (0)

static inline void start_mpi(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
}
