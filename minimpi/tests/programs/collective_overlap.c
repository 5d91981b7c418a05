// ranks: 2 5 11
// Collectives that are in flight together: with messages, with each other, and in several threads.
#include "check.h"

#include <pthread.h>

enum { IN_FLIGHT = 40, THREADS = 3 };
static int rank, size;

// The last rank enters only when each other rank has seen that its own barrier is not over.
static void test_barrier_waits_for_all(void) {
    MPI_Request request;
    int over = 0;
    for (int peer = 0; rank == size - 1 && peer < rank; peer++)
        MPI_Recv(NULL, 0, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    if (rank != size - 1) {
        for (int poll = 0; poll < 100; poll++) {
            MPI_Test(&request, &over, MPI_STATUS_IGNORE);
            CHECK(!over);
        }
        MPI_Send(NULL, 0, MPI_INT, size - 1, 0, MPI_COMM_WORLD);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void add(void* in, void* inout, int* length, MPI_Datatype* type) {
    int bytes = 0;
    MPI_Type_size(*type, &bytes);
    for (int index = 0; index < *length * bytes / (int)sizeof(int); index++)
        ((int*)inout)[index] += ((int*)in)[index];
}

// They outlive the handles of their operator and datatype, and are awaited in reverse.
static void* test_many_in_flight(void* communicator) {
    MPI_Request requests[IN_FLIGHT];
    int values[IN_FLIGHT];
    MPI_Datatype one_int;
    MPI_Op op;
    MPI_Type_contiguous(1, MPI_INT, &one_int);
    MPI_Type_commit(&one_int);
    MPI_Op_create(add, 1, &op);
    MPI_Comm comm = *(MPI_Comm*)communicator;
    for (int index = 0; index < IN_FLIGHT; index++) {
        values[index] = rank + index;
        if (index % 2)
            MPI_Ibcast(&values[index], 1, one_int, index % size, comm, &requests[index]);
        else
            MPI_Iallreduce(MPI_IN_PLACE, &values[index], 1, one_int, op, comm, &requests[index]);
    }
    MPI_Type_free(&one_int);
    MPI_Op_free(&op);
    for (int index = IN_FLIGHT - 1; index >= 0; index--) {
        MPI_Wait(&requests[index], MPI_STATUS_IGNORE);
        CHECK(values[index] ==
              (index % 2 ? index % size + index : size * index + size * (size - 1) / 2));
    }
    return NULL;
}

int main(void) {
    int level;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
    CHECK(level == MPI_THREAD_MULTIPLE);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    test_barrier_waits_for_all();

    MPI_Comm comms[THREADS];
    pthread_t threads[THREADS];
    for (int index = 0; index < THREADS; index++) {
        MPI_Comm_dup(MPI_COMM_WORLD, &comms[index]);
        CHECK(pthread_create(&threads[index], NULL, test_many_in_flight, &comms[index]) == 0);
    }
    for (int index = 0; index < THREADS; index++) {
        pthread_join(threads[index], NULL);
        MPI_Comm_free(&comms[index]);
    }
    MPI_Finalize();
    return 0;
}
