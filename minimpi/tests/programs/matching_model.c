// ranks: 2
// Seeded mixes of sends and receives against a model of matching that keeps two plain lists.
#include "check.h"

enum { ROUNDS = 150, STEPS = 60, TAGS = 3, LONG = 5000, NONE = -1 };

typedef struct {
    int is_send, comm, tag, ints;
    int partner; // the step that the model matches it with
} Step;

static Step steps[STEPS];
static unsigned seed = 1;

static int below(int limit) {
    return rand_r(&seed) % limit;
}

// With one sender, the order of the sends and that of the receives decide, however they interleave.
static void plan_round(void) {
    for (int i = 0; i < STEPS; ++i) {
        Step* step = &steps[i];
        *step = (Step){below(2), below(2), below(TAGS), below(8) == 0 ? LONG : 1, NONE};
        if (!step->is_send && below(3) == 0)
            step->tag = MPI_ANY_TAG;
        for (int j = 0; j < i && step->partner == NONE; ++j) {
            Step* earlier = &steps[j];
            if (earlier->partner == NONE && earlier->is_send != step->is_send &&
                earlier->comm == step->comm &&
                (earlier->tag == step->tag || earlier->tag == MPI_ANY_TAG ||
                 step->tag == MPI_ANY_TAG)) {
                earlier->partner = i;
                step->partner = j;
            }
        }
    }
}

static void play_round(int rank, int sender, int receiver, const MPI_Comm* comms) {
    static int data[STEPS][LONG];
    MPI_Request requests[STEPS];
    MPI_Status statuses[STEPS];
    for (int i = 0; i < STEPS; ++i) {
        const Step step = steps[i];
        requests[i] = MPI_REQUEST_NULL;
        if (step.partner == NONE || rank != (step.is_send ? sender : receiver))
            continue;
        data[i][0] = step.is_send ? i : NONE;
        if (step.is_send)
            (i % 5 == 0 ? MPI_Issend : MPI_Isend)(data[i], step.ints, MPI_INT, receiver, step.tag,
                                                  comms[step.comm], &requests[i]);
        else
            MPI_Irecv(data[i], LONG, MPI_INT, i % 3 == 0 ? MPI_ANY_SOURCE : sender, step.tag,
                      comms[step.comm], &requests[i]);
        int done;
        if (i % 4 == 0)
            MPI_Request_get_status(requests[i], &done, MPI_STATUS_IGNORE);
    }
    MPI_Waitall(STEPS, requests, statuses);
    for (int i = 0; rank == receiver && i < STEPS; ++i) {
        if (steps[i].is_send || steps[i].partner == NONE)
            continue;
        int ints;
        const Step sent = steps[steps[i].partner];
        MPI_Get_count(&statuses[i], MPI_INT, &ints);
        CHECK(data[i][0] == steps[i].partner && ints == sent.ints &&
              statuses[i].MPI_TAG == sent.tag);
    }
    MPI_Barrier(MPI_COMM_WORLD);
}

int main(void) {
    int rank;
    MPI_Comm comms[2] = {MPI_COMM_WORLD};
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_dup(MPI_COMM_WORLD, &comms[1]);
    for (int round = 0; round < ROUNDS; ++round) {
        plan_round();
        play_round(rank, round % 2, round / 2 % 2, comms);
    }
    MPI_Comm_free(&comms[1]);
    return MPI_Finalize();
}
