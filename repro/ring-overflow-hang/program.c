// Rank 0 puts more blocks into rank 1's window than the transport holds at once.
#include <assert.h>
#include <mpi.h>

enum { BLOCKS = 32, BLOCK_VALUES = 2000 };

int main(int argc, char** argv) {
    static double table[BLOCKS][BLOCK_VALUES];
    int rank;
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int block = 0; rank == 0 && block < BLOCKS; block++)
        table[block][0] = block;
    MPI_Win_create(table, sizeof table, sizeof *table, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    for (int block = 0; rank == 0 && block < BLOCKS; block++)
        MPI_Put(table[block], BLOCK_VALUES, MPI_DOUBLE, 1, block, BLOCK_VALUES, MPI_DOUBLE, window);
    MPI_Win_fence(0, window);
    for (int block = 0; block < BLOCKS; block++)
        assert(table[block][0] == block);
    MPI_Win_free(&window);
    MPI_Finalize();
    return 0;
}
