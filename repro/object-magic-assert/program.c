// A token goes round a ring of ranks a few times, and each rank adds one to it.
#include <assert.h>
#include <mpi.h>

enum { LAPS = 3, TAG_TOKEN = 1 };

int main(int argc, char** argv) {
    int rank, size, token = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const int next = (rank + 1) % size, previous = (rank + size - 1) % size;
    for (int lap = 0; lap < LAPS && size > 1; lap++) {
        if (rank != 0)
            MPI_Recv(&token, 1, MPI_INT, previous, TAG_TOKEN, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        assert(token == lap * size + rank);
        token++;
        MPI_Send(&token, 1, MPI_INT, next, TAG_TOKEN, MPI_COMM_WORLD);
        if (rank == 0)
            MPI_Recv(&token, 1, MPI_INT, previous, TAG_TOKEN, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
    return 0;
}
