// ranks: 1 2 5
// Messages of every size class and send mode arrive intact, and write nothing past their end.
#include "check.h"

#include <string.h>

enum { bytes_max = 3 << 20, guard = 0x5a };

static unsigned char outgoing[bytes_max], incoming[bytes_max + 1];
static int rank, left, right;

typedef int StartSend(const void*, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request*);

static unsigned char byte_at(int sender, int bytes, int index) {
    return (unsigned char)(sender + bytes + index + index / 251);
}

static void prepare(int bytes) {
    for (int i = 0; i < bytes; ++i)
        outgoing[i] = byte_at(rank, bytes, i);
    memset(incoming, guard, bytes + 1);
}

static void verify(int bytes, const MPI_Status* status) {
    int count = -1;
    MPI_Get_count(status, MPI_BYTE, &count);
    CHECK(count == bytes && status->MPI_SOURCE == left && status->MPI_TAG == 7);
    for (int i = 0; i < bytes; ++i)
        CHECK(incoming[i] == byte_at(left, bytes, i));
    CHECK(incoming[bytes] == guard);
}

static void pass_right(StartSend* start_send, int bytes) {
    MPI_Request request;
    MPI_Status status;
    prepare(bytes);
    start_send(outgoing, bytes, MPI_BYTE, right, 7, MPI_COMM_WORLD, &request);
    MPI_Recv(incoming, bytes + 1, MPI_BYTE, left, 7, MPI_COMM_WORLD, &status);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    verify(bytes, &status);
}

static void replace(int bytes) {
    MPI_Status status;
    prepare(bytes);
    memcpy(incoming, outgoing, bytes);
    MPI_Sendrecv_replace(incoming, bytes, MPI_BYTE, right, 7, left, 7, MPI_COMM_WORLD, &status);
    verify(bytes, &status);
}

static void repeat_persistently(int bytes) {
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Recv_init(incoming, bytes, MPI_BYTE, MPI_ANY_SOURCE, 7, MPI_COMM_WORLD, &requests[0]);
    MPI_Send_init(outgoing, bytes, MPI_BYTE, right, 7, MPI_COMM_WORLD, &requests[1]);
    for (int round = 0; round < 3; ++round) {
        prepare(bytes);
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, statuses);
        verify(bytes, &statuses[0]);
    }
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

int main(void) {
    int size, room = 4 * (bytes_max + MPI_BSEND_OVERHEAD);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    left = (rank + size - 1) % size;
    right = (rank + 1) % size;
    void *attached = malloc(room), *detached = NULL;
    MPI_Buffer_attach(attached, room);

    for (int bytes = 0; bytes < 200; ++bytes)
        pass_right(MPI_Isend, bytes);
    for (int bytes = 8100; bytes < 8200; ++bytes)
        pass_right(MPI_Isend, bytes);
    for (int power = 1; power < bytes_max; power *= 2) {
        for (int bytes = power - 1; bytes <= power + 1; ++bytes)
            pass_right(MPI_Isend, bytes);
        pass_right(MPI_Issend, power - 1);
        pass_right(MPI_Ibsend, power);
        replace(power);
        repeat_persistently(power);
    }

    MPI_Buffer_detach(&detached, &room);
    CHECK(detached == attached);
    free(attached);
    return MPI_Finalize();
}
