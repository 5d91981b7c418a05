// Each rank locks all windows, and puts its number into its neighbour's.
#include <assert.h>
#include <mpi.h>

int main(int argc, char** argv) {
    int rank, size, *from_left;
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Alloc_mem(sizeof *from_left, MPI_INFO_NULL, &from_left);
    *from_left = rank;
    MPI_Win_create(from_left, sizeof *from_left, sizeof *from_left, MPI_INFO_NULL, MPI_COMM_WORLD,
                   &window);
    MPI_Win_lock_all(0, window);
    MPI_Put(&rank, 1, MPI_INT, (rank + 1) % size, 0, 1, MPI_INT, window);
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
    assert((*from_left + 1) % size == rank);
    MPI_Free_mem(from_left);
    MPI_Finalize();
    return 0;
}
