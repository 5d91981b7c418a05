// Rank 0 broadcasts a stream of blocks, and may get far ahead of the others.
#include <assert.h>
#include <mpi.h>

enum { BLOCKS = 40, BLOCK_VALUES = 1000 };

int main(int argc, char** argv) {
    static double values[BLOCK_VALUES];
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int block = 1; block <= BLOCKS; block++) {
        if (rank == 0)
            values[BLOCK_VALUES - 1] = block;
        MPI_Bcast(values, BLOCK_VALUES, MPI_DOUBLE, 0, MPI_COMM_WORLD);
        assert(values[BLOCK_VALUES - 1] == block);
    }
    MPI_Finalize();
    return 0;
}
