// Rank 1 ends in the way that the argument names, while the others wait for it.
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char** argv) {
    const char* way = argc > 1 ? argv[1] : "";
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 1 && strcmp(way, "abort") == 0)
        MPI_Abort(MPI_COMM_WORLD, atoi(argv[2]));
    if (rank == 1 && strcmp(way, "leave") == 0)
        return 0;
    MPI_Finalize();
    return rank == 1 && strcmp(way, "status") == 0 ? 9 : 0;
}
