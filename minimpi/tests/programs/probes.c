// ranks: 1 3
// Probes report the message that a receive then gets, and matched probes take it away.
#include "check.h"

enum { long_count = 50000 };

static int outgoing[long_count], incoming[long_count];

static void expect(const MPI_Status* status, int source, int tag, int count) {
    int actual = -1;
    MPI_Get_count(status, MPI_INT, &actual);
    CHECK(status->MPI_SOURCE == source && status->MPI_TAG == tag && actual == count);
}

int main(void) {
    int rank, size, flag = 0;
    MPI_Request sends[2], request;
    MPI_Message first, second;
    MPI_Status status;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const int left = (rank + size - 1) % size, right = (rank + 1) % size;
    outgoing[0] = outgoing[long_count - 1] = 100 + rank;
    MPI_Isend(outgoing, long_count, MPI_INT, right, 1, MPI_COMM_WORLD, &sends[0]);
    MPI_Isend(outgoing, 3, MPI_INT, right, 2, MPI_COMM_WORLD, &sends[1]);

    MPI_Probe(left, 2, MPI_COMM_WORLD, &status);
    expect(&status, left, 2, 3);
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &flag, &status);
    CHECK(flag);
    expect(&status, left, 1, long_count);
    MPI_Iprobe(MPI_ANY_SOURCE, 9, MPI_COMM_WORLD, &flag, &status);
    CHECK(!flag);

    MPI_Mprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &first, &status);
    expect(&status, left, 1, long_count);
    while (!flag)
        MPI_Improbe(left, MPI_ANY_TAG, MPI_COMM_WORLD, &flag, &second, &status);
    expect(&status, left, 2, 3);
    MPI_Mrecv(incoming, 3, MPI_INT, &second, &status);
    CHECK(incoming[0] == 100 + left && second == MPI_MESSAGE_NULL);
    MPI_Imrecv(incoming, long_count, MPI_INT, &first, &request);
    MPI_Wait(&request, &status);
    expect(&status, left, 1, long_count);
    CHECK(incoming[long_count - 1] == 100 + left);
    MPI_Waitall(2, sends, MPI_STATUSES_IGNORE);

    MPI_Mprobe(MPI_PROC_NULL, 4, MPI_COMM_WORLD, &first, &status);
    CHECK(first == MPI_MESSAGE_NO_PROC);
    MPI_Mrecv(incoming, 1, MPI_INT, &first, &status);
    expect(&status, MPI_PROC_NULL, MPI_ANY_TAG, 0);
    return MPI_Finalize();
}
