// ranks: 1 3
// Threads lock, unlock and flush at once, so that targets wait for several origins at a time.
#include "check.h"

#include <pthread.h>

enum { THREADS = 3, ROUNDS = 30 };

static int size;
static MPI_Win common;

static void* work(void* argument) {
    const MPI_Win own = *(MPI_Win*)argument;
    const long one = 1;
    for (int i = 0; i < ROUNDS * size; ++i) {
        const int target = i % size;
        long before = -1;
        MPI_Win_lock(i % 2 ? MPI_LOCK_SHARED : MPI_LOCK_EXCLUSIVE, target, 0, own);
        MPI_Accumulate(&one, 1, MPI_LONG, target, 0, 1, MPI_LONG, MPI_SUM, own);
        MPI_Win_unlock(target, own);
        MPI_Fetch_and_op(&one, &before, MPI_LONG, target, 0, MPI_SUM, common);
        MPI_Win_flush(target, common);
        CHECK(before >= i / size);
    }
    return NULL;
}

static void count_in_threads(int is_created) {
    _Alignas(16) long own_counters[THREADS + 1][2] = {{0}};
    long* counters[THREADS + 1];
    MPI_Win windows[THREADS + 1];
    pthread_t threads[THREADS];
    for (int i = 0; i <= THREADS; ++i) {
        if (is_created)
            MPI_Win_create(counters[i] = own_counters[i], sizeof(long), sizeof(long), MPI_INFO_NULL,
                           MPI_COMM_WORLD, &windows[i]);
        else
            MPI_Win_allocate(sizeof own_counters[i], sizeof(long), MPI_INFO_NULL, MPI_COMM_WORLD,
                             &counters[i], &windows[i]);
        *counters[i] = 0;
    }
    MPI_Barrier(MPI_COMM_WORLD);
    common = windows[THREADS];

    MPI_Win_lock_all(0, common);
    for (int i = 0; i < THREADS; ++i)
        CHECK(pthread_create(&threads[i], NULL, work, &windows[i]) == 0);
    for (int i = 0; i < THREADS; ++i)
        pthread_join(threads[i], NULL);
    MPI_Win_unlock_all(common);

    for (int i = 0; i <= THREADS; ++i) {
        MPI_Win_fence(MPI_MODE_NOPRECEDE | MPI_MODE_NOSUCCEED, windows[i]);
        CHECK(*counters[i] == (long)ROUNDS * size * (i == THREADS ? THREADS : 1));
        MPI_Win_free(&windows[i]);
    }
}

int main(int argc, char** argv) {
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    CHECK(provided == MPI_THREAD_MULTIPLE);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    count_in_threads(0);
    count_in_threads(1);
    MPI_Finalize();
    return 0;
}
