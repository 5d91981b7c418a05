// ranks: 1 3
// Threads exchange messages side by side, and one completes a request that another sleeps on.
#include "check.h"

#include <pthread.h>
#include <stdint.h>
#include <unistd.h>

enum { thread_count = 4, rounds = 300, long_count = 6000 };

static int left, right, frees;
static MPI_Request generalized;

static void* exchange(void* argument) {
    const int tag = (int)(intptr_t)argument;
    int outgoing[long_count] = {0}, incoming[long_count], is_main;
    MPI_Is_thread_main(&is_main);
    CHECK(!is_main);
    for (int round = 0; round < rounds; ++round) {
        const int count = round % 10 ? 1 : long_count;
        outgoing[count - 1] = round * thread_count + tag;
        MPI_Sendrecv(outgoing, count, MPI_INT, right, tag, incoming, count, MPI_INT,
                     round % 2 ? left : MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        CHECK(incoming[count - 1] == outgoing[count - 1]);
    }
    return NULL;
}

static int query(void* state, MPI_Status* status) {
    MPI_Status_set_elements(status, MPI_INT, *(int*)state);
    return MPI_Status_set_cancelled(status, 0);
}

static int count_free(void* state) {
    frees += state != NULL;
    return MPI_SUCCESS;
}

static int cancel(void* state, int complete) {
    *(int*)state += complete ? 100 : 1;
    return MPI_SUCCESS;
}

static void* complete_later(void* unused) {
    usleep(20000);
    MPI_Grequest_complete(generalized);
    return unused;
}

static void wait_for_generalized(void) {
    int state = 41, count;
    pthread_t thread;
    MPI_Status status;
    MPI_Grequest_start(query, count_free, cancel, &state, &generalized);
    MPI_Request request = generalized;
    MPI_Cancel(&request);
    pthread_create(&thread, NULL, complete_later, NULL);
    MPI_Wait(&request, &status);
    pthread_join(thread, NULL);
    MPI_Get_count(&status, MPI_INT, &count);
    CHECK(count == 42 && frees == 1);
}

int main(void) {
    int provided, rank, size;
    pthread_t threads[thread_count];
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
    CHECK(provided == MPI_THREAD_MULTIPLE);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    left = (rank + size - 1) % size;
    right = (rank + 1) % size;
    for (intptr_t i = 0; i < thread_count; ++i)
        pthread_create(&threads[i], NULL, exchange, (void*)i);
    for (int i = 0; i < thread_count; ++i)
        pthread_join(threads[i], NULL);
    wait_for_generalized();
    return MPI_Finalize();
}
