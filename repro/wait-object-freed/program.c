// The threads of each rank pass a counter round a ring, so most of them are waiting at any time.
// One rank would do, but MPICH 4.0 often hangs when threads do this on a communicator of one.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

enum { THREADS = 4, LAPS = 2 };

static int rank;

static int take_counter(int thread) {
    int counter;
    MPI_Recv(&counter, 1, MPI_INT, rank, thread, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return counter + 1;
}

static void pass_counter(int thread, int counter) {
    MPI_Ssend(&counter, 1, MPI_INT, rank, (thread + 1) % THREADS, MPI_COMM_WORLD);
}

static void* relay(void* number) {
    const int thread = *(const int*)number;
    for (int lap = 0; lap < LAPS; lap++)
        pass_counter(thread, take_counter(thread));
    return NULL;
}

int main(int argc, char** argv) {
    int provided, numbers[THREADS], counter = 0;
    pthread_t relays[THREADS];
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    assert(provided == MPI_THREAD_MULTIPLE);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 1; i < THREADS; i++) {
        numbers[i] = i;
        if (pthread_create(&relays[i], NULL, relay, &numbers[i]) != 0)
            MPI_Abort(MPI_COMM_WORLD, 1);
    }
    for (int lap = 0; lap < LAPS; lap++) {
        pass_counter(0, counter);
        counter = take_counter(0);
    }
    for (int i = 1; i < THREADS; i++)
        pthread_join(relays[i], NULL);
    assert(counter == LAPS * THREADS);
    MPI_Finalize();
    return 0;
}
