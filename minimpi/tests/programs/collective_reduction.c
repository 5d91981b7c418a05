// ranks: 1 2 5 8 9 13
// Reductions and scans against a model. The operator composes maps x -> ax + b, which does not
// commute, and the datatype has holes and starts after its buffer's address.
#include "collective_forms.h"

#include <string.h>

typedef struct {
    unsigned before, scale, between, shift;
} Map;
enum { RANKS_MAX = 256, HOLE = 77 };

static MPI_Datatype map_type;
static MPI_Op compose_op;
static int count, in_place;
static Map *input, *output;

static void compose(void* in, void* inout, int* length, MPI_Datatype* type) {
    const Map* left = in;
    Map* right = inout;
    CHECK(*type == map_type);
    for (int index = 0; index < *length; index++) {
        right[index].shift += right[index].scale * left[index].shift;
        right[index].scale *= left[index].scale;
    }
}

static Map term(int owner, int index) {
    return (Map){HOLE, 2 * (owner + index) + 3, HOLE, owner * owner + 5 * index + 1};
}

static void fill(int inside) {
    for (int index = 0; index < count; index++) {
        output[index] = (Map){HOLE, 0, HOLE, 0};
        (inside ? output : input)[index] = term(rank, index);
    }
}

// The output holds `length` elements from `first` on, combined over that many ranks.
static void check_output(int ranks, int first, int length) {
    for (int index = 0; index < length; index++) {
        Map expected = {HOLE, 1, HOLE, 0};
        for (int owner = 0; owner < ranks; owner++) {
            const Map next = term(owner, first + index);
            expected.scale *= next.scale;
            expected.shift = next.scale * expected.shift + next.shift;
        }
        CHECK(memcmp(&output[index], &expected, sizeof expected) == 0);
    }
}

static void test_reduce(int root) {
    const int inside = in_place && rank == root;
    RUN(fill(inside), Reduce, Ireduce, inside ? MPI_IN_PLACE : input, rank == root ? output : NULL,
        count, map_type, compose_op, root);
    check_output(size, 0, rank == root ? count : 0);
}

static void test_rootless(void) {
    const void* source = in_place ? MPI_IN_PLACE : input;
    RUN(fill(in_place), Allreduce, Iallreduce, source, output, count, map_type, compose_op);
    check_output(size, 0, count);
    RUN(fill(in_place), Scan, Iscan, source, output, count, map_type, compose_op);
    check_output(rank + 1, 0, count);
    RUN(fill(in_place), Exscan, Iexscan, source, output, count, map_type, compose_op);
    check_output(rank, 0, rank == 0 ? 0 : count);

#ifdef MPICH // 4.0 and 5.0 corrupt their heap in a reduce-scatter with this operator and datatype
    if ((size & (size - 1)) == 0)
        return;
#endif
    const int share = count / size;
    RUN(fill(in_place), Reduce_scatter_block, Ireduce_scatter_block, source, output, share,
        map_type, compose_op);
    check_output(size, rank * share, share);

    int shares[RANKS_MAX], first = 0;
    for (int peer = 0; peer < size; peer++) {
        shares[peer] = share * ((peer + 1) % 3) / 2;
        first += peer < rank ? shares[peer] : 0;
    }
    RUN(fill(in_place), Reduce_scatter, Ireduce_scatter, source, output, shares, map_type,
        compose_op);
    check_output(size, first, shares[rank]);
}

// These terms round differently in each order.
static void test_all_ranks_round_alike(void) {
    const double mine = (rank % 2 ? -1e15 : 1e15) / (rank + 3) + 0.1 * rank;
    double sum = 0, sums[RANKS_MAX];
    MPI_Allreduce(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    MPI_Allgather(&sum, 1, MPI_DOUBLE, sums, 1, MPI_DOUBLE, MPI_COMM_WORLD);
    for (int peer = 0; peer < size; peer++)
        CHECK(sums[peer] == sum);
}

int main(void) {
    start_mpi();
    CHECK(size <= RANKS_MAX);
    MPI_Datatype fields;
    MPI_Type_create_indexed_block(2, 1, (int[]){1, 3}, MPI_UNSIGNED, &fields);
    MPI_Type_create_resized(fields, 0, sizeof(Map), &map_type);
    MPI_Type_commit(&map_type);
    MPI_Op_create(compose, 0, &compose_op);
    // An allreduce changes its algorithm after 1024 of these elements.
    const int lengths[] = {0, 1, 1024, 1025, size < 20 ? 20000 : 2};
    input = calloc(20000, sizeof(Map));
    output = calloc(20000, sizeof(Map));
    for (int variant = 0; variant < 5 * 2; variant++) {
        count = lengths[variant / 2];
        in_place = variant % 2;
        for (form = 0; form < FORMS; form++) {
            test_reduce(form * (size - 1) / 2);
            test_rootless();
        }
    }
    test_all_ranks_round_alike();
    free(input);
    free(output);
    MPI_Op_free(&compose_op);
    MPI_Type_free(&fields);
    MPI_Type_free(&map_type);
    MPI_Finalize();
    return 0;
}
