// Usage: stencil CELLS SWEEPS [fail]
// A small solver of the usual shape: each sweep swaps halos around a ring and smooths the cells,
// and every tenth sums them. With `fail`, rank 0 ends on a failed assertion.
#include <assert.h>
#include <mpi.h>
#include <stdlib.h>

static void swap_halos(double* cells, int count, int left, int right) {
    MPI_Request requests[4];
    MPI_Irecv(&cells[0], 1, MPI_DOUBLE, left, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(&cells[count + 1], 1, MPI_DOUBLE, right, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(&cells[count], 1, MPI_DOUBLE, right, 0, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(&cells[1], 1, MPI_DOUBLE, left, 1, MPI_COMM_WORLD, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

// Returns the sum of the cells.
static double smooth(double* cells, int count) {
    double before = cells[0], sum = 0;
    for (int cell = 1; cell <= count; cell++) {
        const double old = cells[cell];
        cells[cell] = (before + 2 * old + cells[cell + 1]) / 4;
        sum += cells[cell];
        before = old;
    }
    return sum;
}

int main(int argc, char** argv) {
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const int count = (int)strtol(argv[1], NULL, 10), sweeps = (int)strtol(argv[2], NULL, 10);
    double* cells = calloc((size_t)count + 2, sizeof *cells);
    for (int cell = 1; cell <= count; cell++)
        cells[cell] = 1 + cell % 2;
    const int twos = (count + 1) / 2;
    const double expected = (double)size * (count + twos);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        swap_halos(cells, count, (rank + size - 1) % size, (rank + 1) % size);
        double sum = smooth(cells, count);
        if (sweep % 10 == 0) {
            MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
            assert(sum > expected * 0.999 && sum < expected * 1.001);
        }
    }
    free(cells);
    assert(rank != 0 || argc < 4);
    MPI_Finalize();
    return 0;
}
