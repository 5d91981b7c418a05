// Rows for what shared memory can do without a library. MPI only provides that memory.
#define _GNU_SOURCE
#include "bench.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>

// Two lines, since processors fetch them in pairs.
enum { apart = 128, polls_before_yield = 1 << 16 };

static MPI_Win sharing;
static atomic_long* turn; // a store releases the block to the rank whose load acquires it
static double* shared_block;
static long turns;

void take_own_core(void) {
    static int has_one;
    cpu_set_t cores;
    if (has_one++ || sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_COUNT(&cores) < ranks)
        return;
    for (int core = 0, seen = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &cores) && seen++ != rank)
            CPU_CLR(core, &cores);
    }
    sched_setaffinity(0, sizeof cores, &cores);
}

static void share(size_t size) {
    take_own_core();
    char* base = NULL;
    MPI_Aint bytes = rank == 0 ? (MPI_Aint)size + (3L * apart) : 0;
    int unit = 1;
    MPI_Win_allocate_shared(bytes, unit, MPI_INFO_NULL, MPI_COMM_WORLD, (void*)&base, &sharing);
    MPI_Win_shared_query(sharing, 0, &bytes, &unit, (void*)&base);
    base += -(size_t)base % apart;
    turn = (atomic_long*)base;
    shared_block = (double*)(base + apart);
    turns = 0;
    if (rank == 0)
        memset(base, 0, 2UL * apart);
    MPI_Barrier(MPI_COMM_WORLD);
}

static void unshare_block(size_t size) {
    MPI_Barrier(MPI_COMM_WORLD);
    expect(atomic_load(turn) == turns);
    expect_pattern(incoming, doubles_in(size), 1 - rank, 0);
    MPI_Win_free(&sharing);
}

static void await_turn(const atomic_long* flag, long wanted) {
    for (long polls = 1; atomic_load_explicit(flag, memory_order_acquire) < wanted; ++polls) {
        if (polls % polls_before_yield == 0)
            sched_yield();
    }
}

// The ranks take turns to copy a block in and the other's block out. Size 0 moves only the flag.
static void hand_over(size_t size, long times) {
    for (const long end = turns + (2 * times); turns < end; ++turns) {
        if (turns % 2 == rank) {
            if (size > 0)
                memcpy(shared_block, outgoing, size);
            atomic_store_explicit(turn, turns + 1, memory_order_release);
        } else {
            await_turn(turn, turns + 1);
            if (size > 0)
                memcpy(incoming, shared_block, size);
        }
    }
}

// Each rank raises its own flag and waits for the other's: all that a barrier of two has to do.
static void exchange_flags(size_t size, long times) {
    (void)size;
    atomic_long* const flags[] = {turn, (atomic_long*)shared_block};
    for (const long end = turns + times; turns < end;) {
        atomic_store(flags[rank], ++turns);
        await_turn(flags[1 - rank], turns);
    }
}

static void share_stream(size_t size) {
    share(in_flight * size);
}

// Rank 0 copies blocks in and counts them, and rank 1 copies each out as soon as it is counted.
static void stream_through(size_t size, long times) {
    const size_t count = doubles_in(size);
    for (long i = 0; i < times; ++i) {
        for (size_t at = 0; at < in_flight * count; at += count, ++turns) {
            if (rank == 0) {
                memcpy(shared_block + at, outgoing + at, size);
                atomic_store_explicit(turn, turns + 1, memory_order_release);
            } else {
                await_turn(turn, turns + 1);
                memcpy(incoming + at, shared_block + at, size);
            }
        }
        if (rank == 1)
            atomic_store_explicit(turn, turns + 1, memory_order_release);
        await_turn(turn, ++turns);
    }
}

static void unshare_stream(size_t size) {
    unshare_block(rank == 1 ? in_flight * size : 0);
}

static void copy_block(size_t size, long times) {
    const int count = doubles_in(size);
    for (long i = 1; i <= times; ++i) {
        stamp(outgoing, count, i);
        memcpy(incoming, outgoing, size);
        atomic_signal_fence(memory_order_seq_cst); // keeps the compiler from dropping copies
        expect_stamp(incoming, count, i);
    }
}

static void copy_alone(size_t size, long times) {
    if (rank == 0)
        copy_block(size, times);
}

// clang-format off
const Family limit_families[] = {
    {"cache-line", "limits", "limits", hand_over, {0}, share, unshare_block, 2},
    {"cache-line-exchange", "limits", "limits", exchange_flags, {0}, share, unshare_block},
    {"copy-in-and-out", "limits", "limits", hand_over,
     {64, 256, kib, 4UL * kib, 16UL * kib}, share, unshare_block, 2},
    {"stream-in-and-out", "limits", "limits", stream_through, {64, 256, kib, 4UL * kib, 16UL * kib},
     share_stream, unshare_stream, in_flight},
    {"memcpy", "limits", "limits", copy_alone, {64UL * kib}},
    {NULL}};
// clang-format on
