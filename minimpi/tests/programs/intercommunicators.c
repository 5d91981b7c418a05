// ranks: 2 5 11
// Two groups of unequal size: every third rank, and the rest.
#include "collective_forms.h"

enum { RANKS_MAX = 16, LONG = 5000 };
static MPI_Comm inter;
static int side, local_rank, local_size, remote_size, remote[RANKS_MAX]; // world ranks
static int out[LONG], in[LONG];

static void fill(void) {
    for (int i = 0; i < LONG; i++)
        out[i] = 100 * i + rank, in[i] = -1;
}

static int remote_sum(int i) {
    int sum = 0;
    for (int peer = 0; peer < remote_size; peer++)
        sum += 100 * i + remote[peer];
    return sum;
}

static void keep_left(void* left, void* right, int* count, MPI_Datatype* type) {
    (void)type;
    for (int i = 0; i < *count; i++)
        ((int*)right)[i] = ((int*)left)[i];
}

// The root is the last rank of one side.
static void rooted_collectives(int root_side) {
    const int is_root = side == root_side && local_rank == local_size - 1;
    const int is_leaf = side != root_side;
    const int root = is_leaf ? remote_size - 1 : is_root ? MPI_ROOT : MPI_PROC_NULL;
    RUN_ON(inter, fill(), Bcast, Ibcast, out, 2, MPI_INT, root);
    CHECK(out[1] == 100 + (is_leaf ? remote[root] : rank));
    RUN_ON(inter, fill(), Scatter, Iscatter, out, 1, MPI_INT, in, 1, MPI_INT, root);
    CHECK(in[0] == (is_leaf ? 100 * local_rank + remote[root] : -1));
    RUN_ON(inter, fill(), Gather, Igather, out, 1, MPI_INT, in, 1, MPI_INT, root);
    for (int peer = 0; peer < remote_size; peer++)
        CHECK(in[peer] == (is_root ? remote[peer] : -1));
    RUN_ON(inter, fill(), Reduce, Ireduce, out, in, LONG, MPI_INT, MPI_SUM, root);
    CHECK(in[LONG - 1] == (is_root ? remote_sum(LONG - 1) : -1));
}

static void symmetric_collectives(MPI_Op leftmost) {
    RUN_ON(inter, fill(), Allgather, Iallgather, out, 1, MPI_INT, in, 1, MPI_INT);
    for (int peer = 0; peer < remote_size; peer++)
        CHECK(in[peer] == remote[peer]);
    RUN_ON(inter, fill(), Alltoall, Ialltoall, out, 1, MPI_INT, in, 1, MPI_INT);
    for (int peer = 0; peer < remote_size; peer++)
        CHECK(in[peer] == 100 * local_rank + remote[peer]);
    RUN_ON(inter, fill(), Allreduce, Iallreduce, out, in, LONG, MPI_INT, leftmost);
    CHECK(in[LONG - 1] == 100 * (LONG - 1) + remote[0]);
    RUN_ON(inter, fill(), Reduce_scatter_block, Ireduce_scatter_block, out, in, remote_size,
           MPI_INT, MPI_SUM);
    CHECK(in[0] == remote_sum(local_rank * remote_size) && in[remote_size] == -1);
    MPI_Barrier(inter);
}

static void messages(MPI_Comm comm) {
    MPI_Request sends[RANKS_MAX];
    for (int peer = 0; peer < remote_size; peer++)
        MPI_Isend(&rank, 1, MPI_INT, peer, 0, comm, &sends[peer]);
    for (int peer = 0; peer < remote_size; peer++) {
        MPI_Status status;
        MPI_Recv(in, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm, &status);
        CHECK(in[0] == remote[status.MPI_SOURCE]);
    }
    MPI_Waitall(remote_size, sends, MPI_STATUSES_IGNORE);
}

static void derived_communicators(void) {
    MPI_Comm child;
    MPI_Request request;
    MPI_Group group, first;
    int result, zero = 0;
    MPI_Comm_idup(inter, &child, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Comm_compare(inter, child, &result);
    CHECK(result == MPI_CONGRUENT);
    messages(child);
    MPI_Comm_free(&child);

    for (int high_side = 0; high_side < 2; high_side++) {
        MPI_Intercomm_merge(inter, side == high_side, &child);
        MPI_Comm_rank(child, &result);
        CHECK(result == local_rank + (side == high_side ? remote_size : 0));
        MPI_Comm_free(&child);
    }
    MPI_Intercomm_merge(inter, 0, &child);
    MPI_Comm_rank(child, out);
    MPI_Allreduce(out, &result, 1, MPI_INT, MPI_SUM, child);
    CHECK(result == size * (size - 1) / 2);
    MPI_Comm_free(&child);

    // A colour that the other side lacks gives nothing.
    MPI_Comm_split(inter, local_rank, 0, &child);
    CHECK((child != MPI_COMM_NULL) == (local_rank < remote_size));
    if (child != MPI_COMM_NULL) {
        MPI_Allgather(&rank, 1, MPI_INT, &result, 1, MPI_INT, child);
        CHECK(result == remote[local_rank]);
        MPI_Comm_free(&child);
    }
    MPI_Comm_group(inter, &group);
    MPI_Group_incl(group, 1, &zero, &first);
    MPI_Comm_create(inter, first, &child);
    CHECK((child != MPI_COMM_NULL) == (local_rank == 0));
    if (child != MPI_COMM_NULL)
        MPI_Comm_free(&child);
    MPI_Group_free(&first);
    MPI_Group_free(&group);
}

int main(void) {
    MPI_Comm local;
    MPI_Op leftmost;
    start_mpi();
    MPI_Comm_get_parent(&local);
    CHECK(local == MPI_COMM_NULL);
    side = rank % 3 != 0;
    for (int other = 0; other < size; other++)
        if ((other % 3 != 0) != side)
            remote[remote_size++] = other;
    MPI_Comm_split(MPI_COMM_WORLD, side, 0, &local);
    MPI_Comm_size(local, &local_size);
    MPI_Intercomm_create(local, local_size - 1, MPI_COMM_WORLD, remote[remote_size - 1], 7, &inter);
    MPI_Comm_free(&local);
    MPI_Comm_rank(inter, &local_rank);
    MPI_Comm_remote_size(inter, in);
    CHECK(in[0] == remote_size);

    MPI_Op_create(keep_left, 0, &leftmost);
    for (form = 0; form < FORMS; form++) {
        rooted_collectives(0);
        rooted_collectives(1);
        symmetric_collectives(leftmost);
    }
    MPI_Op_free(&leftmost);
    messages(inter);
    derived_communicators();

    MPI_Win window;
    MPI_Comm_set_errhandler(inter, MPI_ERRORS_RETURN);
    CHECK(class_of(MPI_Scan(out, in, 1, MPI_INT, MPI_SUM, inter)) == MPI_ERR_COMM);
    CHECK(!ON_MINIMPI || MPI_Win_create(in, 4, 1, MPI_INFO_NULL, inter, &window) == MPI_ERR_COMM);
    MPI_Comm_free(&inter);
    MPI_Finalize();
}
