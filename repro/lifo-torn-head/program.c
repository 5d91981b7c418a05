// Two threads go through phases in step. In each, they make a persistent request and free it.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

enum { PHASES = 16 };

static pthread_barrier_t next_phase;

static void* make_requests(void* unused) {
    for (int tag = 0; tag < PHASES; tag++) {
        int value;
        MPI_Request request;
        pthread_barrier_wait(&next_phase);
        MPI_Recv_init(&value, 1, MPI_INT, 0, tag, MPI_COMM_SELF, &request);
        MPI_Request_free(&request);
    }
    return unused;
}

int main(int argc, char** argv) {
    int provided;
    pthread_t other;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    assert(provided == MPI_THREAD_MULTIPLE);
    if (pthread_barrier_init(&next_phase, NULL, 2) != 0 ||
        pthread_create(&other, NULL, make_requests, NULL) != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
    make_requests(NULL);
    pthread_join(other, NULL);
    MPI_Finalize();
    return 0;
}
