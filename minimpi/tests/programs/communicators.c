// ranks: 4 11 256
// Groups, and every way to make a communicator.
#include "check.h"

static int rank, size;
static MPI_Group world;

// Frees the group too.
static void check_members(MPI_Group group, int count, const int* world_ranks) {
    int group_size, group_rank, expected_rank = MPI_UNDEFINED;
    MPI_Group_size(group, &group_size);
    CHECK(group_size == count);
    for (int index = 0; index < count; index++) {
        int translated;
        MPI_Group_translate_ranks(group, 1, &index, world, &translated);
        CHECK(translated == world_ranks[index]);
        expected_rank = translated == rank ? index : expected_rank;
    }
    MPI_Group_rank(group, &group_rank);
    CHECK(group_rank == expected_rank);
    MPI_Group_free(&group);
    CHECK(group == MPI_GROUP_NULL);
}

static void test_groups(void) {
    MPI_Group left, right, made;
    int result, translated[2];
    MPI_Group_incl(world, 3, (int[]){3, 0, 2}, &left);
    MPI_Group_range_incl(world, 1, (int[][3]){{2, 0, -1}}, &right);
    MPI_Group_union(left, right, &made);
    check_members(made, 4, (int[]){3, 0, 2, 1});
    MPI_Group_intersection(left, right, &made);
    check_members(made, 2, (int[]){0, 2});
    MPI_Group_difference(right, left, &made);
    check_members(made, 1, (int[]){1});
    MPI_Group_excl(left, 1, (int[]){1}, &made);
    check_members(made, 2, (int[]){3, 2});
    MPI_Group_range_excl(right, 1, (int[][3]){{0, 2, 2}}, &made);
    check_members(made, 1, (int[]){1});
    MPI_Group_difference(left, world, &made);
    CHECK(made == MPI_GROUP_EMPTY);
    MPI_Group_translate_ranks(left, 2, (int[]){0, MPI_PROC_NULL}, right, translated);
    CHECK(translated[0] == MPI_UNDEFINED && translated[1] == MPI_PROC_NULL);
    MPI_Group_compare(left, right, &result);
    CHECK(result == MPI_UNEQUAL);
    MPI_Group_intersection(world, right, &made);
    MPI_Group_compare(made, right, &result);
    CHECK(result == MPI_SIMILAR);
    check_members(made, 3, (int[]){0, 1, 2});
    check_members(left, 3, (int[]){3, 0, 2});
    check_members(right, 3, (int[]){2, 1, 0});
}

// Its members are the world ranks first, first + stride and so on. Frees the communicator too.
static void check_communicator(MPI_Comm comm, int first, int stride, int count, int likeness) {
    int comm_rank, comm_size, result, members[256];
    MPI_Comm_rank(comm, &comm_rank);
    MPI_Comm_size(comm, &comm_size);
    CHECK(comm_size == count && first + comm_rank * stride == rank);
    MPI_Allgather(&rank, 1, MPI_INT, members, 1, MPI_INT, comm);
    for (int index = 0; index < count; index++)
        CHECK(members[index] == first + index * stride);
    MPI_Comm_compare(comm, MPI_COMM_WORLD, &result);
    CHECK(result == likeness);
    MPI_Comm_free(&comm);
    CHECK(comm == MPI_COMM_NULL);
}

static void test_creation(void) {
    MPI_Comm comm;
    MPI_Comm_split(MPI_COMM_WORLD, 5, -rank, &comm);
    check_communicator(comm, size - 1, -1, size, MPI_SIMILAR);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &comm);
    check_communicator(comm, 0, 1, size, MPI_CONGRUENT);
    MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? MPI_UNDEFINED : 0, 0, &comm);
    if (rank == 0)
        CHECK(comm == MPI_COMM_NULL);
    else
        check_communicator(comm, 1, 1, size - 1, MPI_UNEQUAL);

    const int parity = rank % 2, half = (size + 1 - parity) / 2;
    MPI_Group group;
    MPI_Group_range_incl(world, 1, (int[][3]){{parity, size - 1, 2}}, &group);
    MPI_Comm_create(MPI_COMM_WORLD, group, &comm);
    check_communicator(comm, parity, 2, half, MPI_UNEQUAL);
    if (parity == 1) {
        MPI_Comm_create_group(MPI_COMM_WORLD, group, 9, &comm);
        check_communicator(comm, 1, 2, half, MPI_UNEQUAL);
    }
    MPI_Group_free(&group);
}

static void test_duplicates_keep_messages_apart(void) {
    MPI_Comm comms[3] = {MPI_COMM_WORLD};
    MPI_Request sends[3];
    const int numbers[3] = {0, 1, 2};
    MPI_Comm_dup(comms[0], &comms[1]);
    MPI_Comm_dup(comms[1], &comms[2]);
    for (int index = 0; index < 3; index++)
        MPI_Isend(&numbers[index], 1, MPI_INT, (rank + 1) % size, 0, comms[index], &sends[index]);
    for (int index = 2; index >= 0; index--) {
        int number;
        MPI_Recv(&number, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comms[index], MPI_STATUS_IGNORE);
        CHECK(number == index);
        MPI_Wait(&sends[index], MPI_STATUS_IGNORE);
    }
    check_communicator(comms[1], 0, 1, size, MPI_CONGRUENT);
    check_communicator(comms[2], 0, 1, size, MPI_CONGRUENT);
}

int main(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    test_groups();
    test_creation();
    test_duplicates_keep_messages_apart();
    MPI_Group_free(&world);
    MPI_Finalize();
    return 0;
}
