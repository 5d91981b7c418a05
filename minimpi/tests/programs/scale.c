// ranks: 2
// A million unexpected messages, 100,000 pending requests, and transfers beyond 2 GiB. Quadratic
// work would take hours. An argument divides the sizes, and has each part print its processor time.
#include "check.h"

#include <sys/resource.h>

static int rank, divisor = 1;

static void unexpected_messages(void) {
    const int count = 1000000 / divisor, tags = count / 4;
    for (int i = 0; rank == 0 && i < count; ++i)
        MPI_Send(&i, 1, MPI_INT, 1, i % tags, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    for (int tag = tags - 1; rank == 1 && tag >= 0; --tag)
        for (int i = tag, value; i < count; i += tags) {
            MPI_Recv(&value, 1, MPI_INT, tag % 2 ? 0 : MPI_ANY_SOURCE, tag, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
            CHECK(value == i);
        }
}

static void pending_requests(void) {
    enum { COUNT = 100000 };
    static MPI_Request requests[COUNT];
    static int values[COUNT];
    const int count = COUNT / divisor;
    for (int i = 0; i < count; ++i) {
        values[i] = i;
        if (rank == 0)
            MPI_Issend(&values[i], 1, MPI_INT, 1, i, MPI_COMM_WORLD, &requests[i]);
        else
            MPI_Irecv(&values[i], 1, MPI_INT, 0, count - 1 - i, MPI_COMM_WORLD, &requests[i]);
    }
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; rank == 1 && i < count; ++i)
        CHECK(values[i] == count - 1 - i);
}

// The origin repeats one block, so that only the target needs much memory.
static void huge_transfers(void) {
    enum { BLOCK = 65537 };
    static long block[BLOCK];
    const int blocks = 4100 / divisor, count = blocks * BLOCK;
    long *memory, last = 0;
    MPI_Datatype repeated;
    MPI_Win window;
    MPI_Type_vector(blocks, BLOCK, 0, MPI_LONG, &repeated);
    MPI_Type_commit(&repeated);
    MPI_Win_allocate(rank * (MPI_Aint)sizeof(long) * count, sizeof(long), MPI_INFO_NULL,
                     MPI_COMM_WORLD, &memory, &window);
    for (int by_window = 0; by_window < 2; ++by_window) {
        for (int i = 0; i < BLOCK; ++i)
            block[i] = i + by_window;
        MPI_Win_fence(0, window);
        if (rank == 0 && by_window)
            MPI_Put(block, 1, repeated, 1, 0, count, MPI_LONG, window);
        else if (rank == 0)
            MPI_Send(block, 1, repeated, 1, 0, MPI_COMM_WORLD);
        else if (!by_window)
            MPI_Recv(memory, count, MPI_LONG, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Win_fence(0, window);
        for (int i = count - 1; rank == 1 && i >= 0; i -= 509)
            CHECK(memory[i] == i % BLOCK + by_window);
    }
    MPI_Get(&last, 1, MPI_LONG, 1, count - 1, 1, MPI_LONG, window);
    MPI_Win_fence(0, window);
    CHECK(last == BLOCK);
    MPI_Win_free(&window);
    MPI_Type_free(&repeated);
}

static double user_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_utime.tv_sec + (double)usage.ru_utime.tv_usec * 1e-6;
}

int main(int argc, char** argv) {
    void (*const parts[])(void) = {unexpected_messages, pending_requests, huge_transfers};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    divisor = argc > 1 ? atoi(argv[1]) : 1;
    CHECK(divisor >= 1);
    for (int part = 0; part < 3; ++part) {
        const double before = user_seconds();
        parts[part]();
        MPI_Barrier(MPI_COMM_WORLD);
        if (argc > 1)
            printf("part %d, rank %d: %.3f s\n", part, rank, user_seconds() - before);
    }
    return MPI_Finalize();
}
