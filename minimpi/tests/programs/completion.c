// ranks: 1
// Waits, tests, cancels and frees report each request once, and only when it is complete.
#include "check.h"

enum { count = 4 };

static MPI_Request requests[count];
static MPI_Status statuses[count];
static int received[count];

static void post_receives(void) {
    for (int i = 0; i < count; ++i) {
        received[i] = -1;
        MPI_Irecv(&received[i], 1, MPI_INT, 0, i, MPI_COMM_SELF, &requests[i]);
    }
}

static void satisfy(int index) {
    MPI_Ssend(&index, 1, MPI_INT, 0, index, MPI_COMM_SELF);
}

static void one_at_a_time(void) {
    int index, flag, done, indices[count];
    post_receives();
    MPI_Testany(count, requests, &index, &flag, statuses);
    CHECK(!flag && index == MPI_UNDEFINED);
    MPI_Testsome(count, requests, &done, indices, statuses);
    CHECK(done == 0);
    satisfy(2);
    MPI_Testall(count, requests, &flag, statuses);
    CHECK(!flag && requests[2] != MPI_REQUEST_NULL);
    MPI_Waitany(count, requests, &index, statuses);
    CHECK(index == 2 && received[2] == 2 && requests[2] == MPI_REQUEST_NULL);
    satisfy(1);
    for (flag = 0; !flag;)
        MPI_Request_get_status(requests[1], &flag, statuses);
    CHECK(received[1] == 1 && statuses[0].MPI_TAG == 1);
    MPI_Test(&requests[1], &flag, statuses);
    CHECK(flag);
    satisfy(0);
    satisfy(3);
    for (int left = 2; left > 0; left -= done) {
        MPI_Waitsome(count, requests, &done, indices, statuses);
        for (int i = 0; i < done; ++i)
            CHECK(statuses[i].MPI_TAG == indices[i] && received[indices[i]] == indices[i]);
    }
    MPI_Waitsome(count, requests, &done, indices, statuses);
    CHECK(done == MPI_UNDEFINED);
    MPI_Testany(count, requests, &index, &flag, statuses);
    CHECK(flag && index == MPI_UNDEFINED && statuses[0].MPI_SOURCE == MPI_ANY_SOURCE);
}

static void cancel_some(void) {
    post_receives();
    satisfy(0);
    for (int i = 0; i < count; ++i)
        MPI_Cancel(&requests[i]);
    MPI_Waitall(count, requests, statuses);
    for (int i = 0; i < count; ++i) {
        int cancelled;
        MPI_Test_cancelled(&statuses[i], &cancelled);
        CHECK(cancelled == (i > 0) && received[i] == (i > 0 ? -1 : 0));
    }
}

static void synchronous_send_needs_its_receive(void) {
    int flag, value = 5;
    MPI_Issend(&value, 1, MPI_INT, 0, 0, MPI_COMM_SELF, requests);
    for (int i = 0; i < 20; ++i) {
        MPI_Test(requests, &flag, MPI_STATUS_IGNORE);
        CHECK(!flag);
    }
    MPI_Request_free(requests);
    MPI_Recv(received, 1, MPI_INT, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    CHECK(received[0] == 5);
}

int main(void) {
    MPI_Init(NULL, NULL);
    one_at_a_time();
    cancel_some();
    synchronous_send_needs_its_receive();
    return MPI_Finalize();
}
