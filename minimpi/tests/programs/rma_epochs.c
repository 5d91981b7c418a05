// ranks: 1 2 5
// Each kind of transfer in each kind of epoch, small and large.
#include "check.h"

enum { CELLS = 300000, ROUNDS = 20 };

static int rank, size, next, previous, *cells, buffer[CELLS];
static MPI_Win window;

static void clear_window(void) {
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, window);
    for (int i = 0; i < CELLS; ++i)
        cells[i] = 0;
    MPI_Win_unlock(rank, window);
    MPI_Barrier(MPI_COMM_WORLD);
}

static int read_cell(int owner, int cell) {
    int value = -1;
    MPI_Win_lock(MPI_LOCK_SHARED, owner, 0, window);
    MPI_Get(&value, 1, MPI_INT, owner, cell, 1, MPI_INT, window);
    MPI_Win_unlock(owner, window);
    return value;
}

static void check_fences(void) {
    MPI_Datatype every_third;
    MPI_Type_vector(CELLS / 3, 1, 3, MPI_INT, &every_third);
    MPI_Type_commit(&every_third);
    for (int i = 0; i < CELLS; ++i)
        buffer[i] = i + rank;
    MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
    MPI_Put(buffer, CELLS, MPI_INT, next, 0, CELLS, MPI_INT, window);
    MPI_Put(buffer, 1, MPI_INT, MPI_PROC_NULL, 0, 1, MPI_INT, window);
    MPI_Win_fence(0, window);
    MPI_Accumulate(buffer, CELLS / 3, MPI_INT, next, 1, 1, every_third, MPI_SUM, window);
    MPI_Win_fence(0, window);
    MPI_Get(buffer, 1, every_third, next, 1, 1, every_third, window);
    MPI_Type_free(&every_third);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    for (int i = 0; i < CELLS; ++i) {
        CHECK(cells[i] == i + previous + (i % 3 == 1 ? i / 3 + previous : 0));
        CHECK(buffer[i] == i + rank + (i % 3 == 0 ? 1 + i / 3 + rank : 0));
    }
}

static void check_post_and_start(void) {
    MPI_Group world, origins, targets;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_incl(world, 1, &previous, &origins);
    MPI_Group_incl(world, 1, &next, &targets);
    for (int round = 0; round < ROUNDS; ++round) {
        const int value = 100 * round + rank;
        MPI_Win_post(origins, 0, window);
        MPI_Win_start(targets, 0, window);
        MPI_Put(&value, 1, MPI_INT, next, 0, 1, MPI_INT, window);
        MPI_Win_complete(window);
        for (int closed = 0; round % 2 == 1 && !closed;)
            MPI_Win_test(window, &closed);
        if (round % 2 == 0)
            MPI_Win_wait(window);
        CHECK(cells[0] == 100 * round + previous);
    }
    MPI_Group_free(&world);
    MPI_Group_free(&origins);
    MPI_Group_free(&targets);
}

// An exclusive lock makes read-then-write atomic, also against the holders of all shared locks.
static void check_exclusion(void) {
    for (int round = 0; round < ROUNDS; ++round) {
        const int owner = round % size;
        int pair[2];
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, owner, 0, window);
        MPI_Get(pair, 1, MPI_INT, owner, 0, 1, MPI_INT, window);
        MPI_Win_flush(owner, window);
        ++pair[0];
        MPI_Put(pair, 1, MPI_INT, owner, 0, 1, MPI_INT, window);
        MPI_Win_flush(owner, window);
        MPI_Put(pair, 1, MPI_INT, owner, 1, 1, MPI_INT, window);
        MPI_Win_unlock(owner, window);

        MPI_Win_lock_all(0, window);
        MPI_Get(pair, 2, MPI_INT, owner, 0, 2, MPI_INT, window);
        MPI_Win_unlock_all(window);
        CHECK(pair[0] == pair[1]);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    int total = 0;
    for (int owner = 0; owner < size; ++owner)
        total += read_cell(owner, 0);
    CHECK(total == ROUNDS * size);
}

static void check_atomics(void) {
    const int one = 1, zero = 0, mine = rank + 1;
    int tickets[ROUNDS], old, winners, scratch;
    MPI_Win_lock_all(MPI_MODE_NOCHECK, window);
    for (int i = 0; i < ROUNDS; ++i)
        MPI_Fetch_and_op(&one, &tickets[i], MPI_INT, 0, 0, MPI_SUM, window);
    MPI_Compare_and_swap(&mine, &zero, &old, MPI_INT, 0, 1, window);
    MPI_Win_flush_local_all(window);
    for (int i = 1; i < ROUNDS; ++i)
        CHECK(tickets[i] > tickets[i - 1]);
    const int won = old == 0;
    MPI_Allreduce(&won, &winners, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    CHECK(winners == 1);

    // Accumulates keep their order, and a local flush frees the buffer.
    for (scratch = 1; scratch <= ROUNDS; ++scratch) {
        MPI_Accumulate(&scratch, 1, MPI_INT, next, 2, 1, MPI_INT, MPI_REPLACE, window);
        MPI_Win_flush_local(next, window);
    }
    MPI_Get_accumulate(NULL, 0, MPI_INT, &old, 1, MPI_INT, next, 2, 1, MPI_INT, MPI_NO_OP, window);
    MPI_Win_flush_all(window);
    CHECK(old == ROUNDS);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Win_sync(window);
    CHECK(cells[2] == ROUNDS && (rank != 0 || cells[0] == ROUNDS * size));
    MPI_Win_unlock_all(window);
}

static void check_requests(void) {
    MPI_Request requests[2];
    int value = 5, fetched = 0;
    MPI_Win_lock(MPI_LOCK_SHARED, next, 0, window);
    MPI_Rput(&value, 1, MPI_INT, next, 0, 1, MPI_INT, window, &requests[0]);
    MPI_Raccumulate(&value, 1, MPI_INT, next, 1, 1, MPI_INT, MPI_SUM, window, &requests[1]);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
    value = 3;
    MPI_Rget_accumulate(&value, 1, MPI_INT, &fetched, 1, MPI_INT, next, 1, 1, MPI_INT, MPI_PROD,
                        window, &requests[0]);
    for (int done = 0; !done;)
        MPI_Test(&requests[0], &done, MPI_STATUS_IGNORE);
    CHECK(fetched == 5);
    MPI_Win_flush(next, window);
    MPI_Rget(buffer, 2, MPI_INT, next, 0, 2, MPI_INT, window, &requests[0]);
    MPI_Win_unlock(next, window);
    CHECK(buffer[0] == 5 && buffer[1] == 15);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
}

static void check_errors(void) {
    MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
    CHECK(class_of(MPI_Put(buffer, 1, MPI_INT, next, 0, 1, MPI_INT, window)) == MPI_ERR_RMA_SYNC);
    CHECK(class_of(MPI_Win_unlock(next, window)) == MPI_ERR_RMA_SYNC);
    CHECK(class_of(MPI_Win_complete(window)) == MPI_ERR_RMA_SYNC);
    CHECK(class_of(MPI_Win_lock(MPI_LOCK_SHARED, size, 0, window)) == MPI_ERR_RANK);
    MPI_Win_lock(MPI_LOCK_SHARED, next, 0, window);
    CHECK(class_of(MPI_Put(buffer, 1, MPI_INT, size, 0, 1, MPI_INT, window)) == MPI_ERR_RANK);
    CHECK(class_of(MPI_Put(buffer, 1, MPI_INT, next, -1, 1, MPI_INT, window)) == MPI_ERR_DISP);
    if (ON_MINIMPI) { // other libraries need not notice these
        CHECK(class_of(MPI_Put(buffer, 2, MPI_INT, next, CELLS - 1, 2, MPI_INT, window)) ==
              MPI_ERR_RMA_RANGE);
        CHECK(class_of(MPI_Get(buffer, 1, MPI_INT, next, 0, 2, MPI_INT, window)) ==
              MPI_ERR_TRUNCATE);
        CHECK(class_of(MPI_Accumulate(buffer, 1, MPI_FLOAT, next, 0, 1, MPI_INT, MPI_SUM,
                                      window)) == MPI_ERR_TYPE);
        CHECK(class_of(MPI_Win_free(&window)) == MPI_ERR_RMA_SYNC);
    }
    MPI_Win_unlock(next, window);
}

int main(int argc, char** argv) {
    void (*const checks[])(void) = {check_fences,  check_post_and_start, check_exclusion,
                                    check_atomics, check_requests,       check_errors};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    // minimpi reaches an allocated window directly, and a created one through messages.
    for (int is_created = 0; is_created < 2; ++is_created) {
        static int own_cells[CELLS];
        if (is_created)
            MPI_Win_create(cells = own_cells, sizeof buffer, sizeof(int), MPI_INFO_NULL,
                           MPI_COMM_WORLD, &window);
        else
            MPI_Win_allocate(sizeof buffer, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &cells,
                             &window);
        for (size_t i = 0; i < sizeof checks / sizeof *checks; ++i) {
            clear_window();
            checks[i]();
        }
        MPI_Win_free(&window);
        CHECK(window == MPI_WIN_NULL);
    }
    MPI_Finalize();
    return 0;
}
