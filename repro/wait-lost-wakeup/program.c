// A listener thread waits for a command that never comes. The main thread stops it by cancelling
// its receive.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

enum { TAG_COMMAND = 1 };

static void* listen_for_command(void* receive) {
    int cancelled = 0;
    MPI_Status status;
    MPI_Wait(receive, &status);
    MPI_Test_cancelled(&status, &cancelled);
    assert(cancelled);
    return NULL;
}

int main(int argc, char** argv) {
    int provided, command;
    MPI_Request receive;
    pthread_t listener;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    assert(provided == MPI_THREAD_MULTIPLE);
    MPI_Irecv(&command, 1, MPI_INT, 0, TAG_COMMAND, MPI_COMM_SELF, &receive);
    MPI_Request to_cancel = receive; // the wait overwrites its own handle
    if (pthread_create(&listener, NULL, listen_for_command, &receive) != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
    MPI_Cancel(&to_cancel);
    pthread_join(listener, NULL);
    MPI_Finalize();
    return 0;
}
