// ranks: 3 7
// Seeded batches of non-blocking collectives, on shuffled communicators, against their definitions.
#include "check.h"

enum { ROUNDS = 12, BATCH = 8, RANKS_MAX = 16, COUNT_MAX = 6000 };
enum Kind {
    BCAST,
    GATHER,
    SCATTER,
    ALLGATHER,
    ALLTOALL,
    REDUCE,
    ALLREDUCE,
    SCAN,
    REDUCE_SCATTER,
    KINDS
};

typedef struct {
    int kind, root, count;
    unsigned salt, out[RANKS_MAX * COUNT_MAX], in[RANKS_MAX * COUNT_MAX];
} Call;

static int rank, size;
static unsigned seed = 1;

static unsigned input(const Call* call, int owner, int index) {
    return (call->salt + owner * 7919U + index) * 2654435761U;
}

static unsigned sum(const Call* call, int owners, int index) {
    return owners == 0 ? 0 : input(call, owners - 1, index) + sum(call, owners - 1, index);
}

static void start(Call* call, MPI_Comm comm, MPI_Request* request) {
    const int n = call->count, root = call->root;
    unsigned *out = call->out, *in = call->in;
    MPI_Datatype type = MPI_UNSIGNED;
    for (int i = 0; i < n * size; ++i)
        in[i] = out[i] = input(call, rank, i);
    switch (call->kind) {
    case BCAST: MPI_Ibcast(in, n, type, root, comm, request); break;
    case GATHER: MPI_Igather(out, n, type, in, n, type, root, comm, request); break;
    case SCATTER: MPI_Iscatter(out, n, type, in, n, type, root, comm, request); break;
    case ALLGATHER: MPI_Iallgather(out, n, type, in, n, type, comm, request); break;
    case ALLTOALL: MPI_Ialltoall(out, n, type, in, n, type, comm, request); break;
    case REDUCE: MPI_Ireduce(out, in, n, type, MPI_SUM, root, comm, request); break;
    case ALLREDUCE: MPI_Iallreduce(out, in, n, type, MPI_SUM, comm, request); break;
    case SCAN: MPI_Iscan(out, in, n, type, MPI_SUM, comm, request); break;
    default: MPI_Ireduce_scatter_block(out, in, n, type, MPI_SUM, comm, request);
    }
}

// What a collective does not write keeps this rank's own input.
static unsigned expected(const Call* call, int i) {
    const int n = call->count, kind = call->kind;
    if ((i >= n && kind != GATHER && kind != ALLGATHER && kind != ALLTOALL) ||
        (rank != call->root && (kind == GATHER || kind == REDUCE)))
        return input(call, rank, i);
    switch (kind) {
    case BCAST: return input(call, call->root, i);
    case GATHER:
    case ALLGATHER: return input(call, i / n, i % n);
    case SCATTER: return input(call, call->root, rank * n + i);
    case ALLTOALL: return input(call, i / n, rank * n + i % n);
    case REDUCE:
    case ALLREDUCE: return sum(call, size, i);
    case SCAN: return sum(call, rank + 1, i);
    default: return sum(call, size, rank * n + i);
    }
}

int main(void) {
    static Call calls[BATCH];
    int world_rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
    for (int round = 0; round < ROUNDS; ++round) {
        MPI_Comm comm;
        MPI_Request requests[BATCH];
        unsigned own_seed = rand_r(&seed) + world_rank;
        MPI_Comm_split(MPI_COMM_WORLD, rand_r(&own_seed) % 4 == 0, rand_r(&own_seed), &comm);
        MPI_Comm_rank(comm, &rank);
        MPI_Comm_size(comm, &size);
        CHECK(size <= RANKS_MAX);
        for (int i = 0; i < BATCH; ++i) {
            calls[i].kind = rand_r(&seed) % KINDS;
            calls[i].root = rand_r(&seed) % size;
            calls[i].salt = rand_r(&seed);
            calls[i].count = rand_r(&seed) % (i % 2 == 0 ? 9 : COUNT_MAX);
            start(&calls[i], comm, &requests[i]);
        }
        for (int waits = 0, index; waits < BATCH; ++waits) {
            MPI_Waitany(BATCH, requests, &index, MPI_STATUS_IGNORE);
            for (int i = 0; i < calls[index].count * size; ++i)
                CHECK(calls[index].in[i] == expected(&calls[index], i));
        }
        MPI_Comm_free(&comm);
    }
    return MPI_Finalize();
}
