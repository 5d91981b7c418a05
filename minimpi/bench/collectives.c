// Rows for collectives. A size is that of one rank's block.
#include "bench.h"

#include <time.h>

static void barrier(size_t size, long times) {
    (void)size;
    for (long i = 0; i < times; ++i)
        MPI_Barrier(MPI_COMM_WORLD);
}

// No rank may leave before the last one, which comes late, has entered.
static void check_barrier(size_t size) {
    (void)size;
    struct timespec entered;
    struct timespec left;
    if (rank == ranks - 1)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    clock_gettime(CLOCK_MONOTONIC, &entered);
    MPI_Barrier(MPI_COMM_WORLD);
    clock_gettime(CLOCK_MONOTONIC, &left);
    MPI_Bcast(&entered, sizeof entered, MPI_BYTE, ranks - 1, MPI_COMM_WORLD);
    expect(left.tv_sec > entered.tv_sec ||
           (left.tv_sec == entered.tv_sec && left.tv_nsec >= entered.tv_nsec));
}

// The root changes each time. A fixed one would run ahead, and the row would show a rate.
static void bcast(size_t size, long times) {
    const int count = doubles_in(size);
    for (long i = 1; i <= times; ++i) {
        for (int root = 0; root < 2; ++root) {
            double* buffer = rank == root ? outgoing : incoming;
            if (rank == root)
                stamp(buffer, count, i);
            MPI_Bcast(buffer, count, MPI_DOUBLE, root, MPI_COMM_WORLD);
            expect_stamp(buffer, count, i);
        }
    }
}

static void check_bcast(size_t size) {
    expect_pattern(incoming, doubles_in(size), rank == 1 ? 0 : 1, 0);
}

static void allreduce(size_t size, long times) {
    const int count = doubles_in(size);
    for (long i = 1; i <= times; ++i) {
        stamp(outgoing, count, i + rank);
        MPI_Allreduce(outgoing, incoming, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        expect_stamp(incoming, count, (i * ranks) + (ranks * (ranks - 1) / 2));
    }
}

static void check_allreduce(size_t size) {
    for (int i = 1; i < doubles_in(size) - 1; ++i) {
        double sum = 0;
        for (int owner = 0; owner < ranks; ++owner)
            sum += pattern(owner, i);
        expect(incoming[i] == sum);
    }
}

static void expect_stamps_of_all(int count, long repetition) {
    for (int owner = 0; owner < ranks; ++owner) {
        expect_stamp(incoming + ((size_t)owner * count), count, repetition + owner);
    }
}

static void expect_patterns_of_all(int count, size_t first) {
    for (int owner = 0; owner < ranks; ++owner) {
        expect_pattern(incoming + ((size_t)owner * count), count, owner, first);
    }
}

static void allgather(size_t size, long times) {
    const int count = doubles_in(size);
    for (long i = 1; i <= times; ++i) {
        stamp(outgoing, count, i + rank);
        MPI_Allgather(outgoing, count, MPI_DOUBLE, incoming, count, MPI_DOUBLE, MPI_COMM_WORLD);
        expect_stamps_of_all(count, i);
    }
}

static void check_allgather(size_t size) {
    expect_patterns_of_all(doubles_in(size), 0);
}

static void alltoall(size_t size, long times) {
    const int count = doubles_in(size);
    for (long i = 1; i <= times; ++i) {
        for (int to = 0; to < ranks; ++to)
            stamp(outgoing + ((size_t)to * count), count, i + rank);
        MPI_Alltoall(outgoing, count, MPI_DOUBLE, incoming, count, MPI_DOUBLE, MPI_COMM_WORLD);
        expect_stamps_of_all(count, i);
    }
}

static void check_alltoall(size_t size) {
    expect_patterns_of_all(doubles_in(size), (size_t)rank * doubles_in(size));
}

#define BLOCK_SIZES {8, kib, 64UL * kib, mib}

const Family collective_families[] = {
    {"barrier", "collectives", "pair", barrier, .finish = check_barrier},
    {"bcast", "collectives", "pair", bcast, BLOCK_SIZES, .finish = check_bcast, .operations = 2},
    {"allreduce", "collectives", "pair", allreduce, BLOCK_SIZES, .finish = check_allreduce},
    {"allgather", "collectives", "pair", allgather, BLOCK_SIZES, .finish = check_allgather},
    {"alltoall", "collectives", "pair", alltoall, BLOCK_SIZES, .finish = check_alltoall},
    {"allreduce-16-ranks", "crowd", "crowd", allreduce, {8}},
    {NULL}};
