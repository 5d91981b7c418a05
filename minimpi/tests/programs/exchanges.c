// ranks: 1 3
// MPI_Isendrecv, and looking at several requests without ending them.
#include "check.h"

enum { LONG = 20000 };
static int rank, size, left, right, out[LONG], in[LONG];

static void exchange_round_the_ring(int count) {
    MPI_Request requests[2];
    MPI_Status statuses[2];
    int received;
    out[count - 1] = rank;
    static int both[LONG];
    both[count - 1] = 100 + rank;
    MPI_Isendrecv(out, count, MPI_INT, right, 1, in, LONG, MPI_INT, MPI_ANY_SOURCE, 1,
                  MPI_COMM_WORLD, &requests[0]);
    MPI_Isendrecv_replace(both, count, MPI_INT, left, 2, right, 2, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, statuses);
    MPI_Get_count(&statuses[0], MPI_INT, &received);
    CHECK(received == count && statuses[0].MPI_SOURCE == left && in[count - 1] == left);
    CHECK(statuses[1].MPI_TAG == 2 && both[count - 1] == 100 + right);
}

static void exchange_needs_both_halves(void) {
    MPI_Request request;
    MPI_Status status;
    int done;
    MPI_Isendrecv(out, 1, MPI_INT, MPI_PROC_NULL, 0, in, 1, MPI_INT, 0, 5, MPI_COMM_SELF, &request);
    MPI_Test(&request, &done, &status);
    CHECK(!done);
    MPI_Send(&size, 1, MPI_INT, 0, 5, MPI_COMM_SELF);
    MPI_Wait(&request, &status);
    CHECK(in[0] == size && status.MPI_TAG == 5);

    MPI_Isendrecv(out, LONG, MPI_INT, 0, 6, NULL, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_SELF,
                  &request);
    MPI_Request_free(&request);
    MPI_Recv(in, LONG, MPI_INT, 0, 6, MPI_COMM_SELF, &status);
    CHECK(in[LONG - 1] == rank);
}

static void peek_at_requests(void) {
    MPI_Request requests[3] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    MPI_Status statuses[3];
    int flag, index, count, indices[3];
    MPI_Request_get_status_any(3, requests, &index, &flag, statuses);
    CHECK(flag && index == MPI_UNDEFINED);
    MPI_Request_get_status_some(3, requests, &count, indices, statuses);
    CHECK(count == MPI_UNDEFINED);

    for (int i = 1; i < 3; ++i)
        MPI_Irecv(&in[i], 1, MPI_INT, 0, i, MPI_COMM_SELF, &requests[i]);
    MPI_Send(&size, 1, MPI_INT, 0, 2, MPI_COMM_SELF);
    do
        MPI_Request_get_status_any(3, requests, &index, &flag, statuses);
    while (!flag);
    CHECK(index == 2 && statuses[0].MPI_TAG == 2 && in[2] == size);
    MPI_Request_get_status_some(3, requests, &count, indices, statuses);
    CHECK(count == 1 && indices[0] == 2);
    MPI_Request_get_status_all(3, requests, &flag, statuses);
    CHECK(!flag);

    MPI_Send(&size, 1, MPI_INT, 0, 1, MPI_COMM_SELF);
    while (!flag)
        MPI_Request_get_status_all(3, requests, &flag, statuses);
    CHECK(statuses[0].MPI_TAG == MPI_ANY_TAG && statuses[1].MPI_TAG == 1);
    CHECK(requests[1] != MPI_REQUEST_NULL && requests[2] != MPI_REQUEST_NULL);
    MPI_Waitall(3, requests, statuses);
    CHECK(statuses[2].MPI_TAG == 2);
}

int main(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    left = (rank + size - 1) % size;
    right = (rank + 1) % size;
    exchange_round_the_ring(1);
    exchange_round_the_ring(LONG);
    exchange_needs_both_halves();
    peek_at_requests();
    return MPI_Finalize();
}
