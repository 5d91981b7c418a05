// ranks: 2
// A send of any mode and size can be cancelled until it is matched, and is then never received.
#include "check.h"

enum { message_tag, verdict_tag, long_count = 20000 };
typedef int Start(const void*, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request*);

static int rank, first[long_count] = {11}, second[long_count] = {22}, received[long_count];

static int cancel(MPI_Request* request) {
    int cancelled = 0;
    MPI_Status status;
    MPI_Cancel(request);
    MPI_Wait(request, &status);
    MPI_Test_cancelled(&status, &cancelled);
    return cancelled;
}

static int receive(int tag) {
    MPI_Recv(received, long_count, MPI_INT, 0, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return received[0];
}

// The second message is cancelled in time, and the first too late.
static void cancel_both(Start* start, int count) {
    MPI_Request requests[2];
    if (rank == 0) {
        start(first, count, MPI_INT, 1, message_tag, MPI_COMM_WORLD, &requests[0]);
        start(second, count, MPI_INT, 1, message_tag, MPI_COMM_WORLD, &requests[1]);
        CHECK(cancel(&requests[1]));
        MPI_Send(NULL, 0, MPI_INT, 1, verdict_tag, MPI_COMM_WORLD);
        MPI_Barrier(MPI_COMM_WORLD);
        CHECK(!cancel(&requests[0]));
        MPI_Send(&count, 1, MPI_INT, 1, message_tag, MPI_COMM_WORLD);
    } else {
        receive(verdict_tag);
        CHECK(receive(message_tag) == 11);
        MPI_Barrier(MPI_COMM_WORLD);
        CHECK(receive(message_tag) == count);
    }
}

int main(void) {
    Start* const starts[] = {MPI_Isend, MPI_Issend, MPI_Ibsend};
    void* buffer;
    int size;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0);
    for (int mode = 0; mode < 3; ++mode) {
        cancel_both(starts[mode], 1);
        cancel_both(starts[mode], long_count);
    }
    MPI_Buffer_detach(&buffer, &size);
    return MPI_Finalize();
}
