// ranks: 1 2 5
// Messages do not overtake each other, whatever their sizes, wildcards and numbers.
#include "check.h"

enum { count = 3000, tags = 5, long_ints = 9000 };

static int rank, size, values[count + long_ints];
static MPI_Request requests[count];

static void send_all(int to) {
    for (int i = 0; i < count; ++i)
        MPI_Isend(&values[i], i % 97 == 0 ? long_ints : 1 + i % 300, MPI_INT, to, i % tags,
                  MPI_COMM_WORLD, &requests[i]);
}

static void collect_from_everyone(void) {
    static int received[long_ints];
    int* expected = calloc(size, sizeof *expected);
    send_all(0);
    for (int i = 0; rank == 0 && i < count * size; ++i) {
        MPI_Status status;
        MPI_Recv(received, long_ints, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD,
                 &status);
        CHECK(received[0] == expected[status.MPI_SOURCE]++);
        CHECK(status.MPI_TAG == received[0] % tags);
    }
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
    free(expected);
}

static void pick_by_tag(void) {
    static int received[long_ints];
    send_all(rank);
    for (int tag = tags - 1; tag >= 0; --tag)
        for (int i = tag; i < count; i += tags) {
            MPI_Recv(received, long_ints, MPI_INT, rank, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            CHECK(received[0] == i);
        }
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
}

// Each of the four patterns fits each message, so the order of posting decides.
static void earliest_receive_wins(void) {
    int received[8];
    for (int i = 0; i < 8; ++i)
        MPI_Irecv(&received[i], 1, MPI_INT, i & 1 ? 0 : MPI_ANY_SOURCE, i & 2 ? MPI_ANY_TAG : 3,
                  MPI_COMM_SELF, &requests[i]);
    for (int i = 0; i < 8; ++i)
        MPI_Send(&values[i], 1, MPI_INT, 0, 3, MPI_COMM_SELF);
    MPI_Waitall(8, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; i < 8; ++i)
        CHECK(received[i] == i);
}

static void many_tags_in_reverse(void) {
    static int received[count];
    for (int i = 0; i < count; ++i)
        MPI_Irecv(&received[i], 1, MPI_INT, 0, i, MPI_COMM_SELF, &requests[i]);
    for (int i = count - 1; i >= 0; --i)
        MPI_Send(&values[i], 1, MPI_INT, 0, i, MPI_COMM_SELF);
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; i < count; ++i)
        CHECK(received[i] == i);
}

int main(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int i = 0; i < count; ++i)
        values[i] = i;
    collect_from_everyone();
    pick_by_tag();
    earliest_receive_wins();
    many_tags_in_reverse();
    return MPI_Finalize();
}
