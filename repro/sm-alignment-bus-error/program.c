// Starts MPI, and has the ranks agree on one number.
#include <assert.h>
#include <mpi.h>

int main(int argc, char** argv) {
    int size, one = 1, total = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Allreduce(&one, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    assert(total == size);
    MPI_Finalize();
    return 0;
}
