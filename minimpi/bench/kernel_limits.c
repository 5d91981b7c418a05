// Rows for what the kernel's copy between two processes can do without a library.
#define _GNU_SOURCE
#include "bench.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

typedef struct Buffers {
    pid_t process;
    double *outgoing, *incoming;
} Buffers;

static Buffers peer;

static int fetch(size_t first, size_t bytes) {
    const struct iovec ours = {incoming + first, bytes}, theirs = {peer.outgoing + first, bytes};
    return process_vm_readv(peer.process, &ours, 1, &theirs, 1, 0) == (ssize_t)bytes;
}

static int deliver(size_t bytes) {
    const struct iovec ours = {outgoing, bytes}, theirs = {peer.incoming, bytes};
    return process_vm_writev(peer.process, &ours, 1, &theirs, 1, 0) == (ssize_t)bytes;
}

// The copies are faster with these. Only whole ones fit, and an older kernel refuses.
static void move_into_huge_pages(double* buffer) {
    enum { madv_collapse = 25, huge_bytes = 2 * mib };
    char* const first = (char*)buffer - ((size_t)buffer % huge_bytes);
    for (size_t at = 0; at <= buffer_bytes; at += huge_bytes)
        madvise(first + at, huge_bytes, madv_collapse);
}

static void prepare_buffers(size_t size) {
    (void)size;
    move_into_huge_pages(outgoing);
    move_into_huge_pages(incoming);
}

// Many containers refuse these calls.
static int meet_peer(void) {
    take_own_core();
    const Buffers own = {getpid(), outgoing, incoming};
    MPI_Sendrecv(&own, sizeof own, MPI_BYTE, 1 - rank, 0, &peer, sizeof peer, MPI_BYTE, 1 - rank, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    int works = fetch(0, sizeof(double));
    MPI_Allreduce(MPI_IN_PLACE, &works, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
    return works;
}

static void fetch_alone(size_t size, long times) {
    for (long i = 0; rank == 1 && i < times; ++i)
        expect(fetch(0, size));
}

// Rank 0 writes the front half of a message while rank 1 reads the back half.
static void copy_halves(size_t size, long times) {
    for (long i = 0; i < times; ++i)
        expect(rank == 0 ? deliver(size / 2) : fetch(doubles_in(size / 2), size / 2));
}

// All that an allgather or alltoall of two has to move.
static void fetch_and_copy_own(size_t size, long times) {
    for (long i = 0; i < times; ++i) {
        memcpy(incoming + doubles_in(size), outgoing, size);
        expect(fetch(0, size));
    }
}

static void check_copy(size_t size) {
    if (rank == 1)
        expect_pattern(incoming, doubles_in(size), 0, 0);
}

// clang-format off
const Family kernel_limit_families[] = {
    {"kernel-copy", "limits", "limits", fetch_alone, {64UL * kib},
     prepare_buffers, check_copy, .is_possible = meet_peer},
    {"kernel-copy-by-two", "limits", "limits", copy_halves,
     {64UL * kib, 256UL * kib, mib, 4UL * mib, 16UL * mib},
     prepare_buffers, check_copy, .is_possible = meet_peer},
    {"kernel-copy-exchange", "limits", "limits", fetch_and_copy_own, {64UL * kib, mib},
     prepare_buffers, check_copy, .is_possible = meet_peer},
    {NULL}};
// clang-format on
