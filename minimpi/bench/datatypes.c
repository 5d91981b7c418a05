// Rows for strided types: a ping-pong of blocks that lie a block apart. A size counts the data.
#include "bench.h"

static MPI_Datatype strided;
static int block_length;

static void commit_vector(size_t size, int length) {
    block_length = length;
    MPI_Type_vector(doubles_in(size) / length, length, 2 * length, MPI_DOUBLE, &strided);
    MPI_Type_commit(&strided);
}

static void blocks_of_8(size_t size) {
    commit_vector(size, doubles_in(8));
}
static void blocks_of_128(size_t size) {
    commit_vector(size, doubles_in(128));
}

static int span_of(size_t size) {
    return (2 * doubles_in(size)) - block_length;
}

static void ping_pong_strided(size_t size, long times) {
    for (long i = 1; i <= times; ++i) {
        stamp(outgoing, span_of(size), i);
        if (rank == 0)
            MPI_Send(outgoing, 1, strided, 1, 0, MPI_COMM_WORLD);
        MPI_Recv(incoming, 1, strided, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (rank == 1)
            MPI_Send(outgoing, 1, strided, 0, 0, MPI_COMM_WORLD);
        expect_stamp(incoming, span_of(size), i);
    }
}

static void check_strided(size_t size) {
    for (int i = 1; i < span_of(size) - 1; ++i) {
        const int in_gap = i / block_length % 2;
        expect(incoming[i] == (in_gap ? 0 : pattern(1 - rank, i)));
    }
    MPI_Type_free(&strided);
}

#define STRIDED_SIZES {kib, 256UL * kib}

const Family datatype_families[] = {{"strided-by-8", "strided", "pair", ping_pong_strided,
                                     STRIDED_SIZES, blocks_of_8, check_strided, 2},
                                    {"strided-by-128", "strided", "pair", ping_pong_strided,
                                     STRIDED_SIZES, blocks_of_128, check_strided, 2},
                                    {NULL}};
