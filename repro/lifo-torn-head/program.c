// Three threads make and free persistent requests, as a code does whose pattern of messages
// changes.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

enum { THREADS = 3, ROUNDS = 6 };

static void* make_requests(void* unused) {
    for (int tag = 0; tag < ROUNDS; tag++) {
        int value;
        MPI_Request request;
        MPI_Recv_init(&value, 1, MPI_INT, 0, tag, MPI_COMM_SELF, &request);
        MPI_Request_free(&request);
    }
    return unused;
}

int main(int argc, char** argv) {
    int provided;
    pthread_t threads[THREADS];
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    assert(provided == MPI_THREAD_MULTIPLE);
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, make_requests, NULL) != 0)
            MPI_Abort(MPI_COMM_WORLD, 1);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    MPI_Finalize();
    return 0;
}
