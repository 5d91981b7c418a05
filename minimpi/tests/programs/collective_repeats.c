// ranks: 2 3 11 35
// What must not depend on a reused plan, on the size of a message, or on who comes first.
#include "check.h"

enum { LONG = 20011, CALLS = 12 };
static int rank, size;
static double input[LONG], output[LONG];

// Each call differs from the one before it in one argument, and its data differ from the last lap.
static void test_similar_calls(MPI_Comm comm) {
    int members, own, in[2], out[2], other[2];
    MPI_Comm_size(comm, &members);
    MPI_Comm_rank(comm, &own);
    for (int lap = 0; lap < 3; lap++) {
        in[0] = in[1] = own + lap;
        out[1] = -1;
        MPI_Allreduce(in, out, 1, MPI_INT, MPI_MAX, comm);
        CHECK(out[0] == members - 1 + lap && out[1] == -1);
        MPI_Allreduce(in, out, 1, MPI_INT, MPI_MIN, comm);
        CHECK(out[0] == lap);
        MPI_Allreduce(in, out, 2, MPI_INT, MPI_MIN, comm);
        CHECK(out[1] == lap);
        other[1] = -1;
        MPI_Allreduce(in, other, 2, MPI_INT, MPI_MIN, comm);
        CHECK(other[1] == lap);
    }
}

// Freed handles are likely to come back with another meaning.
static void test_reused_handles(void) {
    for (int length = 1; length <= 3; length++) {
        int values[4] = {rank, rank, rank, rank};
        MPI_Datatype type;
        MPI_Comm part;
        MPI_Type_contiguous(length, MPI_INT, &type);
        MPI_Type_commit(&type);
        MPI_Bcast(values, 1, type, 0, MPI_COMM_WORLD);
        CHECK(values[length - 1] == 0 && values[length] == rank);
        MPI_Type_free(&type);
        MPI_Comm_split(MPI_COMM_WORLD, rank % length, 0, &part);
        test_similar_calls(part);
        MPI_Comm_free(&part);
    }
}

// Equal calls, and more different ones than minimpi keeps, are in flight together.
static void test_repeats_in_flight(void) {
    for (int lap = 0; lap < 3; lap++) {
        MPI_Request requests[CALLS][2];
        int values[CALLS];
        for (int call = 0; call < CALLS; call++) {
            values[call] = rank + call + lap;
            MPI_Ibarrier(MPI_COMM_WORLD, &requests[call][0]);
            MPI_Ibcast(&values[call], 1, MPI_INT, size - 1, MPI_COMM_WORLD, &requests[call][1]);
        }
        for (int call = CALLS - 1; call >= 0; call--) {
            MPI_Status statuses[2];
            MPI_Waitall(2, requests[call], statuses);
            CHECK(values[call] == size - 1 + call + lap);
        }
    }
}

// Sums of these round differently in each order. One rank takes in messages before it enters.
static void test_grouping(void) {
    const int counts[] = {1, 128, 129, 1024, 1025, 2048, 2049, LONG};
    double first = 0;
    for (int turn = 0; turn < 16; turn++) {
        const int count = counts[turn / 2], in_place = turn % 2;
        for (int i = 0; i < count; i++)
            input[i] = output[i] = (rank % 3 - 1) * 1e9 + 1.0 / (rank + 3);
        for (int poll = 0, found; rank == turn % size && poll < 20; poll++)
            MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
        MPI_Allreduce(in_place ? MPI_IN_PLACE : input, output, count, MPI_DOUBLE, MPI_SUM,
                      MPI_COMM_WORLD);
        if (turn == 0) {
            first = output[0];
            MPI_Bcast(&first, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
        }
        for (int i = 0; i < count; i++)
            CHECK(output[i] == first);
    }
}

// A long message for a short buffer is an error there, and holds nobody up.
static void test_long_truncation(void) {
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    output[1] = -1;
    const int moved =
        MPI_Bcast(rank == 0 ? input : output, rank == 0 ? LONG : 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    CHECK(moved == (rank == 0 ? MPI_SUCCESS : MPI_ERR_TRUNCATE) && output[1] == -1);
    const int reduced =
        MPI_Reduce(input, output, rank == 0 ? 1 : LONG, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    CHECK(reduced == (rank == 0 ? MPI_ERR_TRUNCATE : MPI_SUCCESS) && output[1] == -1);
}

int main(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    test_similar_calls(MPI_COMM_WORLD);
    test_reused_handles();
    test_repeats_in_flight();
    if (ON_MINIMPI) // the standard only advises the first, and leaves the second open
        test_grouping();
    if (ON_MINIMPI && size == 2)
        test_long_truncation();
    return MPI_Finalize();
}
