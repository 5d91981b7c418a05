// ranks: 1
// Random datatypes against a model that lists each basic element: their measures, their packing,
// and what a target makes of their description.
#include "check.h"

#include <string.h>

enum { ROUNDS = 1500, ENTRIES_MAX = 4096, ARENA = 1 << 16, ORIGIN = ARENA / 2, COPIES = 2 };

typedef struct {
    MPI_Datatype type;
    int derived, entries;
    long lb, ub, at[ENTRIES_MAX], size[ENTRIES_MAX];
} Model;

static unsigned long long state = 20260101;

static int pick(int low, int high) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (int)((state >> 33) % (unsigned)(high - low + 1));
}

static long extent_of(const Model* model) {
    return model->ub - model->lb;
}

static void append(Model* model, const Model* part, long displacement, int count) {
    for (int i = 0; i < count; ++i, displacement += extent_of(part)) {
        if (model->entries == 0 || displacement + part->lb < model->lb)
            model->lb = displacement + part->lb;
        if (model->entries == 0 || displacement + part->ub > model->ub)
            model->ub = displacement + part->ub;
        CHECK(model->entries + part->entries <= ENTRIES_MAX);
        for (int j = 0; j < part->entries; ++j, ++model->entries) {
            model->at[model->entries] = displacement + part->at[j];
            model->size[model->entries] = part->size[j];
        }
    }
}

static void discard(Model* model) {
    if (model->derived)
        MPI_Type_free(&model->type);
    free(model);
}

static void set_bounds(Model* model, long lb, long extent) {
    model->lb = lb;
    model->ub = lb + extent;
}

static void make_array(Model* model, const Model* part, int distributed) {
    const int order = pick(0, 1) ? MPI_ORDER_C : MPI_ORDER_FORTRAN;
    int sizes[2], starts[2], subsizes[2], grid[2], kinds[2], arguments[2], place[2], owned[2][4];
    for (int d = 0; d < 2; ++d) {
        sizes[d] = pick(1, 4);
        starts[d] = pick(0, sizes[d] - 1);
        subsizes[d] = pick(1, sizes[d] - starts[d]);
        grid[d] = pick(1, 2);
        kinds[d] = pick(0, 1) ? MPI_DISTRIBUTE_BLOCK : MPI_DISTRIBUTE_CYCLIC;
        arguments[d] = kinds[d] == MPI_DISTRIBUTE_BLOCK ? MPI_DISTRIBUTE_DFLT_DARG : pick(1, 3);
        const int dealt =
            kinds[d] == MPI_DISTRIBUTE_BLOCK ? (sizes[d] + grid[d] - 1) / grid[d] : arguments[d];
        place[d] = sizes[d] > dealt ? pick(0, grid[d] - 1) : 0;
        for (int i = 0; i < sizes[d]; ++i)
            owned[d][i] = distributed ? i / dealt % grid[d] == place[d]
                                      : i >= starts[d] && i < starts[d] + subsizes[d];
    }
    if (distributed)
        MPI_Type_create_darray(grid[0] * grid[1], place[0] * grid[1] + place[1], 2, sizes, kinds,
                               arguments, grid, order, part->type, &model->type);
    else
        MPI_Type_create_subarray(2, sizes, subsizes, starts, order, part->type, &model->type);
    const int fast = order == MPI_ORDER_C ? 1 : 0;
    for (int i = 0; i < sizes[0] * sizes[1]; ++i)
        if (owned[fast][i % sizes[fast]] && owned[1 - fast][i / sizes[fast]])
            append(model, part, i * extent_of(part), 1);
    set_bounds(model, 0, extent_of(part) * sizes[0] * sizes[1]);
}

static void make_listed(Model* model, const Model* part, int kind) {
    const int count = pick(1, 3), same_length = kind >= 2, in_bytes = kind % 2;
    int lengths[3], places[3];
    MPI_Aint bytes[3];
    for (int i = 0; i < count; ++i) {
        lengths[i] = same_length && i > 0 ? lengths[0] : pick(1, 2);
        places[i] = pick(-4, 4);
        bytes[i] = places[i] * (in_bytes ? 24 : extent_of(part));
        append(model, part, bytes[i], lengths[i]);
    }
    if (kind == 0)
        MPI_Type_indexed(count, lengths, places, part->type, &model->type);
    else if (kind == 1)
        MPI_Type_create_hindexed(count, lengths, bytes, part->type, &model->type);
    else if (kind == 2)
        MPI_Type_create_indexed_block(count, lengths[0], places, part->type, &model->type);
    else
        MPI_Type_create_hindexed_block(count, lengths[0], bytes, part->type, &model->type);
}

static void make_strided(Model* model, const Model* part, int in_bytes) {
    const int count = pick(1, 3), length = pick(1, 2), stride = pick(-3, 4);
    if (in_bytes)
        MPI_Type_create_hvector(count, length, stride * 16L, part->type, &model->type);
    else
        MPI_Type_vector(count, length, stride, part->type, &model->type);
    for (long i = 0; i < count; ++i)
        append(model, part, i * stride * (in_bytes ? 16 : extent_of(part)), length);
}

// Resized at once, because libraries differ in how they pad a struct of derived types.
static void make_struct(Model* model, const Model* first, Model* second) {
    const int lengths[] = {pick(1, 2), pick(0, 2)};
    const MPI_Aint places[] = {pick(-3, 3) * 8L, pick(-9, 9) * 8L};
    const MPI_Datatype types[] = {first->type, second->type};
    MPI_Datatype padded;
    append(model, first, places[0], lengths[0]);
    append(model, second, places[1], lengths[1]);
    MPI_Type_create_struct(2, lengths, places, types, &padded);
    MPI_Type_create_resized(padded, model->lb, extent_of(model), &model->type);
    MPI_Type_free(&padded);
    discard(second);
}

static Model* random_model(int depth) {
    Model* model = calloc(1, sizeof *model);
    if (depth == 0) {
        const MPI_Datatype basics[] = {MPI_CHAR, MPI_SHORT, MPI_INT, MPI_DOUBLE};
        const int which = pick(0, 3);
        model->type = basics[which];
        model->entries = 1;
        model->ub = model->size[0] = 1L << which;
        return model;
    }
    Model* part = random_model(depth - 1);
    const int kind = pick(0, 11);
    model->derived = 1;
    if (kind < 4) {
        make_listed(model, part, kind);
    } else if (kind < 6) {
        make_strided(model, part, kind - 4);
    } else if (kind < 8) {
        make_array(model, part, kind - 6);
    } else if (kind == 8) {
        make_struct(model, part, random_model(pick(0, depth - 1)));
    } else if (kind == 9) {
        const int count = pick(1, 3);
        append(model, part, 0, count);
        MPI_Type_contiguous(count, part->type, &model->type);
    } else if (kind == 10) {
        append(model, part, 0, 1);
        MPI_Type_dup(part->type, &model->type);
    } else {
        append(model, part, 0, 1);
        const long lb = pick(-2, 2) * 8L;
        set_bounds(model, lb, extent_of(part) + pick(0, 3) * 8L);
        MPI_Type_create_resized(part->type, model->lb, extent_of(model), &model->type);
    }
    discard(part);
    return model;
}

// Returns whether its copies fit in the arena.
static int check_measures(const Model* model) {
    long low = model->at[0], high = low, bytes = 0;
    for (int i = 0; i < model->entries; ++i) {
        low = model->at[i] < low ? model->at[i] : low;
        high = model->at[i] + model->size[i] > high ? model->at[i] + model->size[i] : high;
        bytes += model->size[i];
    }
    int size;
    MPI_Aint lb, extent;
    MPI_Type_size(model->type, &size);
    CHECK(size == bytes);
    MPI_Type_get_extent(model->type, &lb, &extent);
    CHECK(lb == model->lb && extent == extent_of(model));
    MPI_Type_get_true_extent(model->type, &lb, &extent);
    if (ON_MINIMPI) // MPICH overstates it for some distributed arrays
        CHECK(lb == low && extent == high - low);
    return low >= -ORIGIN && high + COPIES * extent_of(model) <= ORIGIN;
}

static unsigned char source[ARENA], window_memory[ARENA], expected[ARENA];
static unsigned char packed[ARENA], modelled[ARENA], scattered[ARENA];

static void check_elements(const Model* model) {
    const int elements = pick(0, model->entries * COPIES);
    int bytes = 0, counted;
    MPI_Status status;
    for (int i = 0; i < elements; ++i)
        bytes += (int)model->size[i % model->entries];
    MPI_Sendrecv(packed, bytes, MPI_BYTE, 0, 0, scattered, bytes, MPI_BYTE, 0, 0, MPI_COMM_SELF,
                 &status);
    MPI_Get_elements(&status, model->type, &counted);
    CHECK(counted == elements);
}

// Returns whether it could also check writing, which needs entries that do not overlap.
static int check_data(const Model* model, MPI_Win window, int peer) {
    int bytes = 0, position = 0, overlaps = 0;
    memset(expected, 0, ARENA);
    for (int i = 0; i < model->entries * COPIES; ++i) {
        const long at =
            ORIGIN + i / model->entries * extent_of(model) + model->at[i % model->entries];
        for (long j = at; j < at + model->size[i % model->entries]; ++j) {
            overlaps |= expected[j] != 0;
            modelled[bytes++] = expected[j] = source[j];
        }
    }
    MPI_Pack(source + ORIGIN, COPIES, model->type, packed, ARENA, &position, MPI_COMM_SELF);
    CHECK(position == bytes && memcmp(packed, modelled, bytes) == 0);
    if (overlaps)
        return 0;

    position = 0;
    memset(scattered, 0, ARENA);
    MPI_Unpack(packed, bytes, &position, scattered + ORIGIN, COPIES, model->type, MPI_COMM_SELF);
    CHECK(memcmp(scattered, expected, ARENA) == 0);

    memset(window_memory, 0, ARENA);
    MPI_Win_fence(0, window);
    MPI_Put(source + ORIGIN, COPIES, model->type, peer, ORIGIN, COPIES, model->type, window);
    MPI_Win_fence(0, window);
    CHECK(memcmp(window_memory, expected, ARENA) == 0);
    return 1;
}

int main(int argc, char** argv) {
    int rank, size, written = 0;
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Win_create(window_memory, ARENA, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    for (int i = 0; i < ARENA; ++i)
        source[i] = (unsigned char)pick(1, 255);
    for (int round = 0; round < ROUNDS; ++round) {
        Model* model = random_model(1 + round % 3);
        MPI_Type_commit(&model->type);
        if (ON_MINIMPI) // MPICH 4.0 aborts on some of these, and 5.0 miscounts
            check_elements(model);
        if (check_measures(model))
            written += check_data(model, window, (rank + 1) % size);
        discard(model);
    }
    CHECK(written > ROUNDS / 3);
    MPI_Win_free(&window);
    MPI_Finalize();
    return 0;
}
