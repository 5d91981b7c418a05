// ranks: 1 2 4
// Shared and dynamic windows, targets that only poll, and what a window says about itself.
#include "check.h"

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

static int rank, size, right;

// Rank 0 has no memory, and rank r has r ints.
static void shared_memory_is_one_array(MPI_Comm comm) {
    int me, members, unit, *mine, *first, *part;
    MPI_Aint bytes;
    MPI_Win window;
    MPI_Comm_rank(comm, &me);
    MPI_Comm_size(comm, &members);
    MPI_Win_allocate_shared(me * (MPI_Aint)sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &mine,
                            &window);
    MPI_Win_shared_query(window, MPI_PROC_NULL, &bytes, &unit, &first);
    CHECK(bytes == (members > 1 ? 4 : 0));
    MPI_Win_fence(0, window);
    for (int i = 0; i < me; ++i)
        mine[i] = members * 10 + me;
    MPI_Win_fence(0, window);
    for (int other = 1; other < members; ++other) {
        MPI_Win_shared_query(window, other, &bytes, &unit, &part);
        CHECK(bytes == other * 4L && unit == 4 && part == first + other * (other - 1) / 2);
        CHECK(part[other - 1] == members * 10 + other);
    }
    MPI_Win_free(&window);
}

// The sums take the target long enough for an early answer to show.
static void flush_after_fetch_means_updated(void) {
    enum { count = 500, rounds = 200 };
    static long double ones[count], old[count];
    long double *mine, *first;
    MPI_Aint bytes;
    int unit;
    MPI_Win shared, created;
    MPI_Win_allocate_shared(sizeof ones, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &mine, &shared);
    MPI_Win_shared_query(shared, 0, &bytes, &unit, &first);
    for (int i = 0; i < count; ++i) {
        mine[i] = 0;
        ones[i] = 1;
    }
    MPI_Win_create(mine, sizeof ones, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &created);
    MPI_Win_lock_all(0, shared);
    MPI_Win_lock_all(0, created);
    for (int round = 1; round <= rounds && rank == size - 1; ++round) {
        MPI_Get_accumulate(ones, count, MPI_LONG_DOUBLE, old, count, MPI_LONG_DOUBLE, 0, 0, count,
                           MPI_LONG_DOUBLE, MPI_SUM, created);
        MPI_Win_flush(0, created);
        MPI_Win_sync(shared);
        CHECK(first[count - 1] == round && old[count - 1] == round - 1);
    }
    MPI_Win_unlock_all(created);
    MPI_Win_unlock_all(shared);
    MPI_Win_free(&created);
    MPI_Win_free(&shared);
}

static void empty_scattered_region_has_no_address(void) {
    void* base;
    MPI_Info info;
    MPI_Win window;
    MPI_Info_create(&info);
    MPI_Info_set(info, "alloc_shared_noncontig", "true");
    MPI_Win_allocate_shared(rank, 1, info, MPI_COMM_WORLD, &base, &window);
    CHECK((base == NULL) == (rank == 0));
    MPI_Win_free(&window);
    MPI_Info_free(&info);
}

static void turns_pass_through_shared_memory(void) {
    atomic_int* turn;
    MPI_Aint bytes;
    int unit;
    MPI_Win window;
    MPI_Win_allocate_shared(rank == 0 ? sizeof *turn : 0, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &turn,
                            &window);
    MPI_Win_shared_query(window, 0, &bytes, &unit, &turn);
    MPI_Win_lock_all(MPI_MODE_NOCHECK, window);
    if (rank == 0)
        *turn = 0;
    MPI_Barrier(MPI_COMM_WORLD);
    for (int mine = rank; mine < 3 * size; mine += size) {
        while (*turn != mine)
            MPI_Win_sync(window);
        ++*turn;
    }
    MPI_Barrier(MPI_COMM_WORLD);
    CHECK(*turn == 3 * size);
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
}

// The origin writes only after the target's wildcard receive has matched.
static void polling_target_makes_progress(int probes) {
    volatile int* flag;
    int one = 1, received, found;
    MPI_Win window;
    MPI_Request request;
    MPI_Win_allocate(sizeof(int), 1, MPI_INFO_NULL, MPI_COMM_WORLD, &flag, &window);
    *flag = 0;
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Win_lock_all(0, window);
    if (rank == 0) {
        MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, &request);
        while (*flag == 0)
            probes ? MPI_Iprobe(1, 2, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE)
                   : MPI_Win_sync(window);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        CHECK(received == 1);
    } else if (rank == 1) {
        MPI_Ssend(&one, 1, MPI_INT, 0, 1, MPI_COMM_WORLD);
        MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_REPLACE, window);
    }
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
}

static void dynamic_window_checks_its_ranges(void) {
    int cells[3] = {0, 7, 0}, pair[2] = {rank + 1, rank + 2}, fetched = -1;
    MPI_Aint mine, theirs;
    MPI_Win window;
    MPI_Datatype ends;
    MPI_Type_vector(2, 1, 2, MPI_INT, &ends);
    MPI_Type_commit(&ends);
    MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
    MPI_Win_attach(window, &cells[0], 4);
    MPI_Win_attach(window, &cells[2], 4);
    CHECK(class_of(MPI_Win_attach(window, &cells[1], 5)) == MPI_ERR_RMA_ATTACH);
    MPI_Get_address(cells, &mine);
    const int left = (rank + size - 1) % size;
    MPI_Sendrecv(&mine, 1, MPI_AINT, left, 0, &theirs, 1, MPI_AINT, right, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);

    MPI_Win_lock(MPI_LOCK_SHARED, right, 0, window);
    MPI_Put(pair, 2, MPI_INT, right, theirs, 1, ends, window);
    CHECK(MPI_Win_flush(right, window) == MPI_SUCCESS);
    MPI_Put(pair, 2, MPI_INT, right, theirs, 2, MPI_INT, window);
    CHECK(class_of(MPI_Win_flush(right, window)) == MPI_ERR_RMA_RANGE);
    MPI_Get(&fetched, 1, MPI_INT, right, MPI_Aint_add(theirs, 4), 1, MPI_INT, window);
    CHECK(class_of(MPI_Win_unlock(right, window)) == MPI_ERR_RMA_RANGE && fetched == -1);
    MPI_Barrier(MPI_COMM_WORLD);
    CHECK(cells[0] == left + 1 && cells[1] == 7 && cells[2] == left + 2);

    CHECK(MPI_Win_detach(window, &cells[0]) == MPI_SUCCESS);
    CHECK(class_of(MPI_Win_detach(window, &cells[0])) == MPI_ERR_BASE);
    MPI_Win_free(&window);
    MPI_Type_free(&ends);
}

static int last_error;
static void note_error(MPI_Win* window, int* code, ...) {
    (void)window;
    last_error = class_of(*code);
}

static int note_deletion(MPI_Win window, int key, void* value, void* state) {
    (void)window, (void)key, (void)state;
    ++*(int*)value;
    return MPI_SUCCESS;
}

static void window_describes_itself(void) {
    char text[MPI_MAX_OBJECT_NAME];
    int found, key, length = sizeof text, deletions = 0, *number;
    void *base, *value;
    MPI_Aint* bytes;
    MPI_Info info;
    MPI_Win window;
    MPI_Info_create(&info);
    MPI_Info_set(info, "accumulate_ordering", "none");
    MPI_Info_set(info, "mpi_minimum_memory_alignment", "4096");
    MPI_Win_allocate(24, 8, info, MPI_COMM_WORLD, &base, &window);
    MPI_Info_free(&info);
    CHECK((uintptr_t)base % 4096 == 0);
    MPI_Win_get_info(window, &info);
    MPI_Info_get_string(info, "accumulate_ordering", &length, text, &found);
    CHECK(found && strcmp(text, "none") == 0);
    MPI_Info_free(&info);

    MPI_Win_get_attr(window, MPI_WIN_BASE, &value, &found);
    MPI_Win_get_attr(window, MPI_WIN_SIZE, &bytes, &found);
    MPI_Win_get_attr(window, MPI_WIN_CREATE_FLAVOR, &number, &found);
    CHECK(value == base && *bytes == 24 && *number == MPI_WIN_FLAVOR_ALLOCATE);
    MPI_Win_set_name(window, "halo");
    MPI_Win_get_name(window, text, &length);
    CHECK(strcmp(text, "halo") == 0);

    MPI_Errhandler handler;
    MPI_Win_create_errhandler(note_error, &handler);
    MPI_Win_set_errhandler(window, handler);
    MPI_Errhandler_free(&handler);
    MPI_Win_attach(window, text, 1);
    CHECK(last_error == MPI_ERR_RMA_FLAVOR);
    MPI_Win_call_errhandler(window, MPI_ERR_OTHER);
    CHECK(last_error == MPI_ERR_OTHER);

    MPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, note_deletion, &key, NULL);
    MPI_Win_set_attr(window, key, &deletions);
    MPI_Win_free_keyval(&key);
    MPI_Win_free(&window);
    CHECK(deletions == 1);
}

int main(void) {
    MPI_Comm half;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    right = (rank + 1) % size;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &half);
    shared_memory_is_one_array(MPI_COMM_WORLD);
    shared_memory_is_one_array(half);
    flush_after_fetch_means_updated();
    empty_scattered_region_has_no_address();
    turns_pass_through_shared_memory();
    for (int probes = 0; size > 1 && probes < 2; ++probes)
        polling_target_makes_progress(probes);
    dynamic_window_checks_its_ranges();
    window_describes_itself();

    void* base;
    MPI_Win window;
    MPI_Comm_set_errhandler(half, MPI_ERRORS_RETURN);
    CHECK(class_of(MPI_Win_allocate_shared((MPI_Aint)1 << 50, 1, MPI_INFO_NULL, half, &base,
                                           &window)) == MPI_ERR_NO_MEM);
    MPI_Comm_free(&half);
    return MPI_Finalize();
}
