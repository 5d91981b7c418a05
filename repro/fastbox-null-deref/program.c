// Rank 0 waits for messages from each of its peers, and for a wake-up from a second thread. The
// wake-up is a generalized request, whose state that thread looks at before it completes it.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

enum { PEERS_MAX = 16, ROUNDS = 4, TAG_DATA = 1 };

static int query_wakeup(void* state, MPI_Status* status) {
    (void)state;
    status->MPI_SOURCE = MPI_UNDEFINED;
    status->MPI_TAG = MPI_UNDEFINED;
    MPI_Status_set_cancelled(status, 0);
    return MPI_Status_set_elements(status, MPI_BYTE, 0);
}

static int free_wakeup(void* state) {
    (void)state;
    return MPI_SUCCESS;
}

static int cancel_wakeup(void* state, int complete) {
    (void)state;
    (void)complete;
    return MPI_SUCCESS;
}

static void* wake_up(void* request) {
    MPI_Request wakeup = *(MPI_Request*)request;
    int complete = 0;
    MPI_Request_get_status(wakeup, &complete, MPI_STATUS_IGNORE);
    // Whatever the answer: Open MPI 4.1 calls a request complete while another thread waits for it.
    MPI_Grequest_complete(wakeup);
    return NULL;
}

static void receive_round(int peers, int round) {
    MPI_Request requests[PEERS_MAX + 1], wakeup;
    MPI_Status statuses[PEERS_MAX + 1];
    int data[PEERS_MAX], finished[PEERS_MAX + 1];
    for (int peer = 0; peer < peers; peer++)
        MPI_Irecv(&data[peer], 1, MPI_INT, peer + 1, TAG_DATA, MPI_COMM_WORLD, &requests[peer]);
    MPI_Grequest_start(query_wakeup, free_wakeup, cancel_wakeup, NULL, &wakeup);
    requests[peers] = wakeup;

    pthread_t timer;
    if (pthread_create(&timer, NULL, wake_up, &wakeup) != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
    for (int pending = peers + 1, count = 0; pending > 0; pending -= count)
        MPI_Waitsome(peers + 1, requests, &count, finished, statuses);
    pthread_join(timer, NULL);
    for (int peer = 0; peer < peers; peer++)
        assert(data[peer] == 100 * (peer + 1) + round);
}

int main(int argc, char** argv) {
    int rank, size, provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    assert(provided == MPI_THREAD_MULTIPLE && size - 1 <= PEERS_MAX);
    for (int round = 0; round < ROUNDS; round++) {
        int data = 100 * rank + round;
        MPI_Barrier(MPI_COMM_WORLD);
        if (rank == 0)
            receive_round(size - 1, round);
        else
            MPI_Send(&data, 1, MPI_INT, 0, TAG_DATA, MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
