// ranks: 2
// Bad arguments reach the communicator's error handler, which new communicators inherit.
#include "check.h"

static int last_class;

static void note_error(MPI_Comm* comm, int* code, ...) {
    (void)comm;
    MPI_Error_class(*code, &last_class);
}

#define CHECK_FAILS(call, class)                                                                   \
    CHECK((last_class = 0, call) != MPI_SUCCESS && last_class == (class))

int main(void) {
    MPI_Init(NULL, NULL);
    MPI_Errhandler handler, inherited;
    MPI_Comm comm, made, world = MPI_COMM_WORLD;
    MPI_Comm_create_errhandler(note_error, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Comm_get_errhandler(comm, &inherited);
    CHECK(inherited == handler);
    MPI_Errhandler_free(&inherited);
    MPI_Errhandler_free(&handler);

    int rank, in[4] = {1, 2, 3, 4}, out[4];
    MPI_Comm_rank(comm, &rank);
    CHECK_FAILS(MPI_Bcast(in, 1, MPI_INT, 2, comm), MPI_ERR_ROOT);
    CHECK_FAILS(MPI_Bcast(in, -1, MPI_INT, 0, comm), MPI_ERR_COUNT);
    CHECK_FAILS(MPI_Bcast(in, 1, MPI_DATATYPE_NULL, 0, comm), MPI_ERR_TYPE);
    CHECK_FAILS(MPI_Allreduce(in, in, 1, MPI_INT, MPI_SUM, comm), MPI_ERR_BUFFER);
    CHECK_FAILS(MPI_Allreduce(in, MPI_IN_PLACE, 1, MPI_INT, MPI_SUM, comm), MPI_ERR_BUFFER);
    CHECK_FAILS(MPI_Allreduce(in, out, 1, MPI_FLOAT, MPI_BAND, comm), MPI_ERR_OP);
    CHECK_FAILS(MPI_Barrier(MPI_COMM_NULL), MPI_ERR_COMM);
    CHECK_FAILS(MPI_Comm_free(&world), MPI_ERR_COMM);

    MPI_Group group, selected;
    MPI_Comm_group(comm, &group);
#ifndef MPICH // it does not report this class
    CHECK_FAILS(MPI_Group_incl(group, 2, (int[]){1, 1}, &selected), MPI_ERR_RANK);
#endif
    CHECK_FAILS(MPI_Group_excl(group, 1, (int[]){2}, &selected), MPI_ERR_RANK);
    CHECK_FAILS(MPI_Group_range_incl(group, 1, (int[][3]){{0, 1, 0}}, &selected), MPI_ERR_ARG);
    CHECK_FAILS(MPI_Comm_create(MPI_COMM_SELF, group, &made), MPI_ERR_GROUP);
    MPI_Group_free(&group);

    if (rank == 0)
        MPI_Bcast(in, 4, MPI_INT, 0, comm);
    else
        CHECK_FAILS(MPI_Bcast(out, 2, MPI_INT, 0, comm), MPI_ERR_TRUNCATE);
    CHECK(MPI_Allreduce(in, out, 1, MPI_INT, MPI_SUM, comm) == MPI_SUCCESS && out[0] == 2);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    return 0;
}
