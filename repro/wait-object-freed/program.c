// Worker threads each wait for a task, which the main thread hands them in a message.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

enum { WORKERS = 3 };

static void* await_task(void* tag) {
    int task = -1;
    MPI_Recv(&task, 1, MPI_INT, 0, *(const int*)tag, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    assert(task == *(const int*)tag);
    return NULL;
}

int main(int argc, char** argv) {
    int provided, tasks[WORKERS];
    pthread_t workers[WORKERS];
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    assert(provided == MPI_THREAD_MULTIPLE);
    for (int i = 0; i < WORKERS; i++) {
        tasks[i] = i;
        if (pthread_create(&workers[i], NULL, await_task, &tasks[i]) != 0)
            MPI_Abort(MPI_COMM_WORLD, 1);
    }
    for (int i = 0; i < WORKERS; i++)
        MPI_Ssend(&tasks[i], 1, MPI_INT, 0, i, MPI_COMM_SELF);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    MPI_Finalize();
    return 0;
}
