// Starts MPI, and has the ranks agree on one number. With an argument, it aborts after start-up,
// as a job does that finds its input missing.
#include <assert.h>
#include <mpi.h>

enum { STATUS_NO_INPUT = 3 };

int main(int argc, char** argv) {
    int size, one = 1, total = 0;
    MPI_Init(&argc, &argv);
    if (argc > 1)
        MPI_Abort(MPI_COMM_WORLD, STATUS_NO_INPUT);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Allreduce(&one, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    assert(total == size);
    MPI_Finalize();
    return 0;
}
