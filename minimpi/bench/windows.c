// Rows for one-sided calls. Rank 0 holds a shared lock on rank 1, and flushes after each call.
#include "bench.h"

#include <stdlib.h>

static MPI_Win window;
static double* exposed;
static int owns_exposed;
static long calls; // since the window was made

static void fill_window(size_t size) {
    calls = 0;
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, window);
    for (int i = 0; i < doubles_in(size); ++i)
        exposed[i] = pattern(rank, i);
    MPI_Win_unlock(rank, window);
    MPI_Barrier(MPI_COMM_WORLD);
}

// MPICH 4.0 puts data in the wrong place if a rank allocates only 8 bytes.
static void allocate(size_t size) {
    MPI_Win_allocate((MPI_Aint)(size < kib ? kib : size), sizeof(double), MPI_INFO_NULL,
                     MPI_COMM_WORLD, (void*)&exposed, &window);
    owns_exposed = 0;
    fill_window(size);
}

static void create(size_t size) {
    // Where each library's heap happens to put it would change the speed of a copy.
    enum { page_bytes = 4096 };
    exposed = aligned_alloc(page_bytes, (size + page_bytes - 1) / page_bytes * page_bytes);
    expect(exposed != NULL);
    MPI_Win_create(exposed, (MPI_Aint)size, sizeof(double), MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    owns_exposed = 1;
    fill_window(size);
}

// The target waits in a barrier, so a library that needs its help gets it at once.
static inline void in_epoch(void (*call)(int count), size_t size, long times) {
    if (rank == 0) {
        MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, window);
        for (long i = 0; i < times; ++i, ++calls)
            call(doubles_in(size));
        MPI_Win_unlock(1, window);
    } else {
        calls += times;
    }
    MPI_Barrier(MPI_COMM_WORLD);
}

static void put_once(int count) {
    stamp(outgoing, count, calls);
    MPI_Put(outgoing, count, MPI_DOUBLE, 1, 0, count, MPI_DOUBLE, window);
    MPI_Win_flush(1, window);
}

static void get_once(int count) {
    stamp(incoming, count, 0);
    MPI_Get(incoming, count, MPI_DOUBLE, 1, 0, count, MPI_DOUBLE, window);
    MPI_Win_flush(1, window);
    expect(incoming[0] == pattern(1, 0) && incoming[count - 1] == pattern(1, count - 1));
}

static void accumulate_once(int count) {
    MPI_Accumulate(outgoing, count, MPI_DOUBLE, 1, 0, count, MPI_DOUBLE, MPI_SUM, window);
    MPI_Win_flush(1, window);
}

static void fetch_and_op_once(int count) {
    (void)count;
    MPI_Fetch_and_op(outgoing, incoming, MPI_DOUBLE, 1, 0, MPI_SUM, window);
    MPI_Win_flush(1, window);
    expect(incoming[0] == pattern(1, 0) + ((double)calls * pattern(0, 0)));
}

static void put(size_t size, long times) {
    in_epoch(put_once, size, times);
}
static void get(size_t size, long times) {
    in_epoch(get_once, size, times);
}
static void accumulate(size_t size, long times) {
    in_epoch(accumulate_once, size, times);
}
static void fetch_and_op(size_t size, long times) {
    in_epoch(fetch_and_op_once, size, times);
}

// Leaves a copy of the target's memory in its `incoming`.
static void close_window(size_t size) {
    if (rank == 1) {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, window);
        for (int i = 0; i < doubles_in(size); ++i)
            incoming[i] = exposed[i];
        MPI_Win_unlock(rank, window);
    }
    MPI_Win_free(&window);
    if (owns_exposed)
        free(exposed);
}

static void check_put(size_t size) {
    close_window(size);
    if (rank != 1)
        return;
    expect_stamp(incoming, doubles_in(size), calls - 1);
    expect_pattern(incoming, doubles_in(size), 0, 0);
}

static void check_get(size_t size) {
    close_window(size);
    expect_pattern(incoming, doubles_in(size), 1, 0);
}

static void check_sums(size_t size) {
    close_window(size);
    for (int i = 0; rank == 1 && i < doubles_in(size); ++i) {
        expect(incoming[i] == pattern(1, i) + ((double)calls * pattern(0, i)));
    }
}

#define ACCESS_SIZES {8, 64UL * kib}

const Family window_families[] = {
    {"put-allocated", "one-sided", "windows", put, ACCESS_SIZES, allocate, check_put},
    {"get-allocated", "one-sided", "windows", get, ACCESS_SIZES, allocate, check_get},
    {"accumulate-allocated", "one-sided", "windows", accumulate, ACCESS_SIZES, allocate,
     check_sums},
    {"fetch-and-op-allocated", "one-sided", "windows", fetch_and_op, {8}, allocate, check_sums},
    {"put-created", "one-sided", "windows", put, ACCESS_SIZES, create, check_put},
    {"get-created", "one-sided", "windows", get, ACCESS_SIZES, create, check_get},
    {"accumulate-created", "one-sided", "windows", accumulate, ACCESS_SIZES, create, check_sums},
    {"fetch-and-op-created", "one-sided", "windows", fetch_and_op, {8}, create, check_sums},
    {NULL}};
