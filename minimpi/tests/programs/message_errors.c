// ranks: 2
// Bad arguments and truncated messages return their error class, and MPI goes on working.
#include "check.h"

enum { long_count = 100000 };

static int data[long_count];

static void reject_arguments(void) {
    const MPI_Comm world = MPI_COMM_WORLD;
    CHECK(class_of(MPI_Send(data, -1, MPI_INT, 0, 0, world)) == MPI_ERR_COUNT);
    CHECK(class_of(MPI_Send(NULL, 1, MPI_INT, 0, 0, world)) == MPI_ERR_BUFFER);
    CHECK(class_of(MPI_Send(data, 1, MPI_DATATYPE_NULL, 0, 0, world)) == MPI_ERR_TYPE);
    CHECK(class_of(MPI_Send(data, 1, MPI_INT, 2, 0, world)) == MPI_ERR_RANK);
    CHECK(class_of(MPI_Send(data, 1, MPI_INT, MPI_ANY_SOURCE, 0, world)) == MPI_ERR_RANK);
    CHECK(class_of(MPI_Send(data, 1, MPI_INT, 0, MPI_ANY_TAG, world)) == MPI_ERR_TAG);
    CHECK(class_of(MPI_Send(data, 1, MPI_INT, 0, 0, MPI_COMM_NULL)) == MPI_ERR_COMM);
    CHECK(class_of(MPI_Bsend(data, long_count, MPI_INT, 0, 0, world)) == MPI_ERR_BUFFER);
    CHECK(class_of(MPI_Irecv(data, 1, MPI_INT, 0, 0, world, NULL)) == MPI_ERR_ARG);
    MPI_Request null = MPI_REQUEST_NULL;
    CHECK(class_of(MPI_Request_free(&null)) == MPI_ERR_REQUEST);
    MPI_Request twice[2];
    MPI_Isend(data, 1, MPI_INT, MPI_PROC_NULL, 0, world, &twice[0]);
    twice[1] = twice[0];
    CHECK(!ON_MINIMPI || class_of(MPI_Waitall(2, twice, MPI_STATUSES_IGNORE)) == MPI_ERR_REQUEST);
}

static void receive_too_much(void) {
    MPI_Request requests[2];
    MPI_Status statuses[2];
    data[1] = -1;
    CHECK(class_of(MPI_Recv(data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, statuses)) == MPI_ERR_TRUNCATE);
    MPI_Irecv(&data[2], 1, MPI_INT, 0, 1, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(data, 1, MPI_INT, 0, 2, MPI_COMM_WORLD, &requests[1]);
    CHECK(class_of(MPI_Waitall(2, requests, statuses)) == MPI_ERR_IN_STATUS);
    CHECK(statuses[0].MPI_ERROR == MPI_SUCCESS);
    CHECK(class_of(statuses[1].MPI_ERROR) == MPI_ERR_TRUNCATE && data[1] == -1);
}

int main(void) {
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    reject_arguments();
    if (rank == 0) {
        MPI_Send(data, long_count, MPI_INT, 1, 0, MPI_COMM_WORLD);
        MPI_Send(data, 1, MPI_INT, 1, 1, MPI_COMM_WORLD);
        MPI_Send(data, 2, MPI_INT, 1, 2, MPI_COMM_WORLD);
    } else {
        receive_too_much();
    }
    return MPI_Finalize();
}
