// Rank 0 copies a part of a graph into rank 1's window, block by block.
#include <assert.h>
#include <mpi.h>

// The race needs data that looks like the ring's own words, which these numbers do: see README.md.
enum { FIRST_VERTEX = 2058, EDGES_PER_VERTEX = 8, WEIGHT = 3 };
enum { BLOCKS = 28, BLOCK_EDGES = 1000, EDGES = BLOCKS * BLOCK_EDGES };

static struct Edge {
    int vertex;
    int weight;
} edges[EDGES];

int main(int argc, char** argv) {
    int rank;
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; rank == 0 && i < EDGES; i++)
        edges[i] = (struct Edge){FIRST_VERTEX + i / EDGES_PER_VERTEX, WEIGHT};
    MPI_Win_create(edges, sizeof edges, sizeof *edges, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    for (int first = 0; rank == 0 && first < EDGES; first += BLOCK_EDGES)
        MPI_Put(&edges[first], BLOCK_EDGES, MPI_2INT, 1, first, BLOCK_EDGES, MPI_2INT, window);
    MPI_Win_fence(0, window);
    assert(edges[EDGES - 1].weight == WEIGHT);
    MPI_Win_free(&window);
    MPI_Finalize();
    return 0;
}
