// ranks: 1 2 5 8 9 19
// Broadcast, gathers, scatters and all-to-alls against a model. The buffer with one block for each
// rank has a hole after every int, and in the v and w calls its blocks are uneven and reversed.
#include "collective_forms.h"

enum { RANKS_MAX = 256, HOLE = -1, EVERYONE = RANKS_MAX };

static MPI_Datatype spaced_int;
static int count, uneven, in_place;
static int counts[RANKS_MAX], places[RANKS_MAX];
static int *dense, *spaced;

static int value(int from, int to, int index) {
    return (index * 257 + from) * 257 + to;
}

// The same both ways, as an all-to-all in place demands. Some blocks are empty.
static int count_between(int one, int other) {
    return uneven ? count * ((one + other + 1) % 3) / 2 : count;
}

static void lay_out(int owner) {
    for (int peer = 0; peer < size; peer++) {
        counts[peer] = count_between(peer, owner);
        places[peer] = (uneven ? size - 1 - peer : peer) * count;
    }
}

static void clear(void) {
    for (int index = 0; index < 2 * size * count; index++)
        spaced[index] = dense[index / 2] = HOLE;
}

static void write_block(int* first, long stride, int length, int from, int to) {
    for (int index = 0; index < length; index++)
        first[index * stride] = value(from, to, index);
}

static void check_spaced_block(int peer, int from, int to) {
    const int* block = spaced + 2L * places[peer];
    for (int index = 0; index < 2 * count; index++)
        CHECK(block[index] ==
              (index % 2 == 0 && index / 2 < counts[peer] ? value(from, to, index / 2) : HOLE));
}

static void fill_own_block(int inside, int to) {
    clear();
    write_block(inside ? spaced + 2L * places[rank] : dense, inside ? 2 : 1, counts[rank], rank,
                to);
}

static void fill_each_block(int inside) {
    clear();
    for (int peer = 0; peer < size; peer++)
        write_block(inside ? spaced + 2L * places[peer] : dense + places[peer], inside ? 2 : 1,
                    counts[peer], rank, peer);
}

static void test_broadcast(int root) {
    lay_out(root);
    if (rank == root) {
        RUN(fill_own_block(0, EVERYONE), Bcast, Ibcast, dense, counts[root], MPI_INT, root);
    } else {
        RUN(clear(), Bcast, Ibcast, spaced + 2L * places[root], counts[root], spaced_int, root);
        check_spaced_block(root, root, EVERYONE);
    }
}

static void test_gather(int root) {
    const int inside = in_place && rank == root;
    const void* mine = inside ? MPI_IN_PLACE : dense;
    int* all = rank == root ? spaced : NULL;
    lay_out(root);
    if (uneven)
        RUN(fill_own_block(inside, root), Gatherv, Igatherv, mine, counts[rank], MPI_INT, all,
            counts, places, spaced_int, root);
    else
        RUN(fill_own_block(inside, root), Gather, Igather, mine, count, MPI_INT, all, count,
            spaced_int, root);
    for (int peer = 0; rank == root && peer < size; peer++)
        check_spaced_block(peer, peer, root);
}

static void test_scatter(int root) {
    const int inside = in_place && rank == root;
    void* mine = inside ? MPI_IN_PLACE : dense;
    const int* all = rank == root ? spaced : NULL;
    lay_out(root);
    if (uneven)
        RUN(fill_each_block(1), Scatterv, Iscatterv, all, counts, places, spaced_int, mine,
            counts[rank], MPI_INT, root);
    else
        RUN(fill_each_block(1), Scatter, Iscatter, all, count, spaced_int, mine, count, MPI_INT,
            root);
    for (int index = 0; index < count; index++)
        CHECK(dense[index] == (index < counts[rank] && !inside ? value(root, rank, index) : HOLE));
}

static void test_allgather(void) {
    const void* mine = in_place ? MPI_IN_PLACE : dense;
    lay_out(0);
    if (uneven)
        RUN(fill_own_block(in_place, EVERYONE), Allgatherv, Iallgatherv, mine, counts[rank],
            MPI_INT, spaced, counts, places, spaced_int);
    else
        RUN(fill_own_block(in_place, EVERYONE), Allgather, Iallgather, mine, count, MPI_INT, spaced,
            count, spaced_int);
    for (int peer = 0; peer < size; peer++)
        check_spaced_block(peer, peer, EVERYONE);
}

static void test_alltoall(int with_types) {
    const void* outgoing = in_place ? MPI_IN_PLACE : dense;
    int dense_bytes[RANKS_MAX], spaced_bytes[RANKS_MAX];
    MPI_Datatype dense_types[RANKS_MAX], spaced_types[RANKS_MAX];
    lay_out(rank);
    for (int peer = 0; peer < size; peer++) {
        dense_bytes[peer] = places[peer] * (int)sizeof(int);
        spaced_bytes[peer] = 2 * dense_bytes[peer];
        dense_types[peer] = MPI_INT;
        spaced_types[peer] = spaced_int;
    }
    if (with_types)
        RUN(fill_each_block(in_place), Alltoallw, Ialltoallw, outgoing, counts, dense_bytes,
            dense_types, spaced, counts, spaced_bytes, spaced_types);
    else if (uneven)
        RUN(fill_each_block(in_place), Alltoallv, Ialltoallv, outgoing, counts, places, MPI_INT,
            spaced, counts, places, spaced_int);
    else
        RUN(fill_each_block(in_place), Alltoall, Ialltoall, outgoing, count, MPI_INT, spaced, count,
            spaced_int);
    for (int peer = 0; peer < size; peer++)
        check_spaced_block(peer, peer, rank);
}

static void test_all(void) {
#if defined MPICH && MPI_VERSION < 5 // its persistent gather is wrong, and its all-to-all crashes
    if (form == PERSISTENT)
        return;
#endif
    const int root = (form + 1) * (size - 1) / 2 % size;
    test_broadcast(root);
    test_gather(root);
    test_scatter(root);
    test_allgather();
    test_alltoall(0);
    test_alltoall(1);
}

int main(void) {
    start_mpi();
    CHECK(size <= RANKS_MAX);
    MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spaced_int);
    MPI_Type_commit(&spaced_int);
    // With the last, an allgather moves more than 256 KiB.
    const int lengths[] = {0, 3, size < 3 ? 30000 : 70000 / size};
    dense = malloc(sizeof(int) * size * lengths[2]);
    spaced = malloc(2 * sizeof(int) * size * lengths[2]);
    for (int variant = 0; variant < 3 * 2 * 2; variant++) {
        count = lengths[variant / 4];
        uneven = variant / 2 % 2;
        in_place = variant % 2;
        for (form = 0; form < FORMS; form++)
            test_all();
    }
    free(dense);
    free(spaced);
    MPI_Type_free(&spaced_int);
    MPI_Finalize();
    return 0;
}
