// ranks: 1 2 6
// Grids, graphs and the collectives among neighbours.
#include "collective_forms.h"

#include <string.h>

static int out[6], in[6];

static void fill(void) {
    for (int i = 0; i < 6; i++)
        out[i] = 10 * rank + i, in[i] = -1;
}

static void balanced_dimensions(void) {
    static const int cases[][5] = {
        {1, 1, 1, 1, 1}, {16, 2, 2, 2, 2}, {360, 6, 5, 4, 3}, {97, 97, 1, 1, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int lengths[4] = {0};
        MPI_Dims_create(cases[i][0], 4, lengths);
        CHECK(memcmp(lengths, &cases[i][1], sizeof lengths) == 0);
    }
    // 20 x 18 x 14 has the same spread, and a larger ratio.
    int tied[4] = {0, 2, 0, 0};
    MPI_Dims_create(2 * 5040, 4, tied);
    CHECK(tied[0] == 21 && tied[1] == 2 && tied[2] == 16 && tied[3] == 15);
    int five[5] = {0};
    MPI_Dims_create(98784, 5, five);
    CHECK(memcmp(five, (int[]){14, 14, 9, 8, 7}, sizeof five) == 0);
    // MPICH crashes on the largest prime, and takes few dimensions.
    if (!ON_MINIMPI)
        return;
    int prime[2] = {0}, many[40] = {0};
    MPI_Dims_create(2147483647, 2, prime);
    CHECK(prime[0] == 2147483647 && prime[1] == 1);
    MPI_Dims_create(2095133040, 40, many);
    CHECK(many[0] == 19 && many[13] == 2 && many[14] == 1 && many[39] == 1);
}

// A periodic dimension of one or two ranks has the same neighbour on both sides.
static void grid(int periodic) {
    int lengths[3] = {0}, periods[3] = {periodic, periodic, periodic}, at[3], neighbours[6], result;
    MPI_Comm made, comm, line;
    MPI_Dims_create(size, 3, lengths);
    MPI_Cart_create(MPI_COMM_WORLD, 3, lengths, periods, 0, &made);
    MPI_Comm_dup(made, &comm);
    MPI_Comm_free(&made);
    MPI_Cart_get(comm, 3, lengths, periods, at);
    CHECK((at[0] * lengths[1] + at[1]) * lengths[2] + at[2] == rank);
    for (int axis = 0; axis < 3; axis++)
        MPI_Cart_shift(comm, axis, 1, &neighbours[2L * axis], &neighbours[2 * axis + 1]);
    const int stride = size / lengths[0];
    CHECK(neighbours[1] ==
          (periodic || rank + stride < size ? (rank + stride) % size : MPI_PROC_NULL));
    at[0] -= periodic ? 2 * lengths[0] : 0;
    MPI_Cart_rank(comm, at, &result);
    CHECK(result == rank);

    for (form = 0; form < FORMS; form++) {
        RUN_ON(comm, fill(), Neighbor_alltoall, Ineighbor_alltoall, out, 1, MPI_INT, in, 1,
               MPI_INT);
        for (int i = 0; i < 6; i++)
            CHECK(in[i] == (neighbours[i] == MPI_PROC_NULL ? -1 : 10 * neighbours[i] + (i ^ 1)));
        RUN_ON(comm, fill(), Neighbor_allgather, Ineighbor_allgather, out, 1, MPI_INT, in, 1,
               MPI_INT);
        for (int i = 0; i < 6; i++)
            CHECK(in[i] == (neighbours[i] == MPI_PROC_NULL ? -1 : 10 * neighbours[i]));
    }

    MPI_Cart_sub(comm, (int[]){1, 0, 0}, &line);
    MPI_Allreduce(&rank, &result, 1, MPI_INT, MPI_MIN, line);
    CHECK(result == rank % stride);
    MPI_Cartdim_get(line, &result);
    CHECK(result == 1);
    MPI_Comm_free(&line);
    MPI_Comm_free(&comm);
}

static void graph(void) {
    MPI_Comm comm;
    int count;
    MPI_Graph_create(MPI_COMM_WORLD, 2, (int[]){2, 3}, (int[]){0, 1, 0}, 0, &comm);
    CHECK((comm != MPI_COMM_NULL) == (rank < 2));
    if (comm == MPI_COMM_NULL)
        return;
    MPI_Graph_neighbors_count(comm, rank, &count);
    fill();
    MPI_Neighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, comm);
    CHECK(rank == 0 ? count == 2 && in[0] == 0 && in[1] == 10 : count == 1 && in[0] == 1);
    MPI_Comm_free(&comm);
}

// Two edges lead from each rank to the next.
static void check_double_ring(MPI_Comm comm) {
    const int previous = (rank + size - 1) % size, ones[2] = {1, 1};
    const MPI_Aint forwards[2] = {0, sizeof(int)}, backwards[2] = {sizeof(int), 0};
    const MPI_Datatype types[2] = {MPI_INT, MPI_INT};
    int sources[2], destinations[2], weights[2], unused[2], indegree, outdegree, weighted;
    MPI_Dist_graph_neighbors_count(comm, &indegree, &outdegree, &weighted);
    CHECK(indegree == 2 && outdegree == 2 && weighted);
    MPI_Dist_graph_neighbors(comm, 2, sources, weights, 2, destinations, unused);
    CHECK(sources[1] == previous && destinations[0] == (rank + 1) % size &&
          weights[0] + weights[1] == 7);
    for (form = 0; form < FORMS; form++) {
        RUN_ON(comm, fill(), Neighbor_alltoallw, Ineighbor_alltoallw, out, ones, forwards, types,
               in, ones, backwards, types);
        CHECK(in[1] == 10 * previous && in[0] == 10 * previous + 1);
    }
    MPI_Comm_free(&comm);
}

static void distributed_graphs(void) {
    const int previous = (rank + size - 1) % size, next = (rank + 1) % size, weights[] = {3, 4};
    const int after = (rank + 2) % size;
    MPI_Comm comm;
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 2, (int[]){previous, previous}, weights, 2,
                                   (int[]){next, next}, weights, MPI_INFO_NULL, 0, &comm);
    check_double_ring(comm);
    MPI_Dist_graph_create(MPI_COMM_WORLD, 1, &next, (int[]){2}, (int[]){after, after}, weights,
                          MPI_INFO_NULL, 0, &comm);
    check_double_ring(comm);
}

static void errors(void) {
    MPI_Comm comm;
    int lengths[2] = {4, 0}, too_many = size + 1;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    CHECK(class_of(MPI_Dims_create(6, 2, lengths)) == MPI_ERR_DIMS);
    CHECK(class_of(MPI_Cartdim_get(MPI_COMM_WORLD, in)) == MPI_ERR_TOPOLOGY);
    CHECK(MPI_Cart_create(MPI_COMM_WORLD, 1, &too_many, lengths, 0, &comm) != MPI_SUCCESS);
    CHECK(MPI_Graph_create(MPI_COMM_WORLD, 1, (int[]){1}, &too_many, 0, &comm) != MPI_SUCCESS);
}

int main(void) {
    start_mpi();
    balanced_dimensions();
    grid(0);
    grid(1);
    if (size > 1)
        graph();
    distributed_graphs();
    errors();
    MPI_Finalize();
}
