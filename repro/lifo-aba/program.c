// Two threads each send some values and post the receives for them. The main thread completes all
// of the receives afterwards.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

enum { THREADS = 2, VALUES = 3 };

static int received[THREADS][VALUES];
static MPI_Request receives[THREADS][VALUES];

static void* exchange(void* number) {
    const int thread = *(const int*)number;
    for (int value = 0; value < VALUES; value++) {
        MPI_Request send;
        MPI_Isend(&value, 1, MPI_INT, 0, thread, MPI_COMM_SELF, &send);
        MPI_Irecv(&received[thread][value], 1, MPI_INT, 0, thread, MPI_COMM_SELF,
                  &receives[thread][value]);
        MPI_Wait(&send, MPI_STATUS_IGNORE);
    }
    return NULL;
}

int main(int argc, char** argv) {
    int provided, numbers[THREADS] = {0, 1};
    pthread_t second;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    assert(provided == MPI_THREAD_MULTIPLE);
    if (pthread_create(&second, NULL, exchange, &numbers[1]) != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
    exchange(&numbers[0]);
    pthread_join(second, NULL);
    for (int thread = 0; thread < THREADS; thread++)
        for (int value = 0; value < VALUES; value++) {
            MPI_Wait(&receives[thread][value], MPI_STATUS_IGNORE);
            assert(received[thread][value] == value);
        }
    MPI_Finalize();
    return 0;
}
