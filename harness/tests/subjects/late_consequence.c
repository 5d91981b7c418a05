// Usage: late_consequence TURNS. An early race decides who leads, and that matters only at the end.
#include <assert.h>
#include <mpi.h>
#include <stdlib.h>

enum { TAG_BID = 1, TAG_EDGE = 2 };

static int first_bidder(void) {
    int first, second;
    MPI_Recv(&first, 1, MPI_INT, MPI_ANY_SOURCE, TAG_BID, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(&second, 1, MPI_INT, MPI_ANY_SOURCE, TAG_BID, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return first;
}

int main(int argc, char** argv) {
    int rank, size, leader = 1, out = 0, in;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank == 0)
        leader = first_bidder();
    else if (rank <= 2)
        MPI_Send(&rank, 1, MPI_INT, 0, TAG_BID, MPI_COMM_WORLD);
    for (int turns = atoi(argv[1]); turns > 0; turns--)
        MPI_Sendrecv(&out, 1, MPI_INT, (rank + 1) % size, TAG_EDGE, &in, 1, MPI_INT,
                     (rank + size - 1) % size, TAG_EDGE, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    assert(leader == 1);
    return MPI_Finalize();
}
