// Rows for messages between two ranks: latency, rate, bandwidth, threads and long queues.
#include "bench.h"

#include <pthread.h>

enum { in_flight_large = 4, queued = 10000, threads = 2, doubles_per_line = 8 };

static void ping_pong(size_t size, long times) {
    const int count = doubles_in(size);
    for (long i = 1; i <= times; ++i) {
        stamp(outgoing, count, i);
        if (rank == 0)
            MPI_Send(outgoing, count, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
        MPI_Recv(incoming, count, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (rank == 1)
            MPI_Send(outgoing, count, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
        expect_stamp(incoming, count, i);
    }
}

// As in most programs, each message is written just before it is sent, and read once it has come.
static void ping_pong_rewritten(size_t size, long times) {
    const int count = doubles_in(size);
    for (long turn = 0; turn < 2 * times; ++turn) {
        if (turn % 2 == rank) {
            for (int i = 0; i < count; i += doubles_per_line)
                outgoing[i] = (double)turn;
            MPI_Send(outgoing, count, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD);
        } else {
            MPI_Recv(incoming, count, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            for (int i = 0; i < count; i += doubles_per_line)
                expect(incoming[i] == (double)turn);
        }
    }
}

static void check_message(size_t size) {
    if (rank == 1)
        expect_pattern(incoming, doubles_in(size), 0, 0);
}

// Rank 0 starts `width` sends at once, and rank 1 answers when it has them all. Each has a buffer
// of its own, from the index `first` on.
static void stream(int count, int width, long times, int tag, size_t first) {
    MPI_Request requests[in_flight];
    for (long i = 1; i <= times; ++i) {
        for (int k = 0; k < width; ++k) {
            const size_t at = first + ((size_t)k * count);
            if (rank == 0) {
                stamp(outgoing + at, count, i + k);
                MPI_Isend(outgoing + at, count, MPI_DOUBLE, 1, tag, MPI_COMM_WORLD, &requests[k]);
            } else {
                MPI_Irecv(incoming + at, count, MPI_DOUBLE, 0, tag, MPI_COMM_WORLD, &requests[k]);
            }
        }
        MPI_Waitall(width, requests, MPI_STATUSES_IGNORE);
        if (rank == 0) {
            MPI_Recv(NULL, 0, MPI_BYTE, 1, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            continue;
        }
        MPI_Send(NULL, 0, MPI_BYTE, 0, tag, MPI_COMM_WORLD);
        for (int k = 0; k < width; ++k) {
            expect_stamp(incoming + first + ((size_t)k * count), count, i + k);
        }
    }
}

static void stream_small(size_t size, long times) {
    stream(doubles_in(size), in_flight, times, 0, 0);
}

static void stream_large(size_t size, long times) {
    stream(doubles_in(size), in_flight_large, times, 0, 0);
}

static void stream_singly(size_t size, long times) {
    stream(doubles_in(size), 1, times, 0, 0);
}

typedef struct Lane {
    pthread_t thread;
    int tag, count;
    long times;
} Lane;

static void* stream_lane(void* argument) {
    const Lane* lane = argument;
    stream(lane->count, in_flight, lane->times, lane->tag, (size_t)lane->tag * 4 * kib);
    return NULL;
}

static void stream_in_threads(size_t size, long times) {
    Lane lanes[threads];
    for (int i = 0; i < threads; ++i) {
        lanes[i] = (Lane){.tag = i, .count = doubles_in(size), .times = times};
        expect(pthread_create(&lanes[i].thread, NULL, stream_lane, &lanes[i]) == 0);
    }
    for (int i = 0; i < threads; ++i)
        pthread_join(lanes[i].thread, NULL);
}

// One side queues an entry for each tag. The other then takes them in a scattered order.
static void match_queue(int queuing_rank, long times) {
    enum { scatter = 7919 }; // a prime, so that every tag comes up once
    static MPI_Request requests[queued];
    for (long i = 1; i <= times; ++i) {
        if (rank != queuing_rank)
            MPI_Barrier(MPI_COMM_WORLD);
        for (int k = 0; k < queued; ++k) {
            const int tag = rank == queuing_rank ? k : k * scatter % queued;
            if (rank == 0) {
                outgoing[tag] = (double)(i + tag);
                MPI_Isend(outgoing + tag, 1, MPI_DOUBLE, 1, tag, MPI_COMM_WORLD, &requests[k]);
            } else {
                MPI_Irecv(incoming + tag, 1, MPI_DOUBLE, 0, tag, MPI_COMM_WORLD, &requests[k]);
            }
        }
        if (rank == queuing_rank)
            MPI_Barrier(MPI_COMM_WORLD);
        MPI_Waitall(queued, requests, MPI_STATUSES_IGNORE);
        for (int tag = 0; rank == 1 && tag < queued; ++tag)
            expect_stamp(incoming + tag, 1, i + tag);
        MPI_Barrier(MPI_COMM_WORLD);
    }
}

static void match_unexpected(size_t size, long times) {
    (void)size;
    match_queue(0, times);
}

static void match_posted(size_t size, long times) {
    (void)size;
    match_queue(1, times);
}

// clang-format off
const Family message_families[] = {
    {"latency", "latency", "pair", ping_pong, {8}, .operations = 2},
    {"rate", "rate", "pair", stream_small, {8}, .operations = in_flight},
    {"latency", "sizes", "pair", ping_pong,
     {64, 256, kib, 4UL * kib, 16UL * kib, 64UL * kib, 256UL * kib, mib, 4UL * mib, 16UL * mib},
     .finish = check_message, .operations = 2},
    {"bandwidth", "sizes", "pair", stream_small, {64, 256, kib, 4UL * kib, 16UL * kib},
     .finish = check_message, .operations = in_flight},
    {"bandwidth", "sizes", "pair", stream_large, {64UL * kib, 256UL * kib, mib, 4UL * mib},
     .finish = check_message, .operations = in_flight_large},
    {"bandwidth", "sizes", "pair", stream_singly, {16UL * mib}, .finish = check_message},
    {"rewritten", "rewritten", "pair", ping_pong_rewritten, {64UL * kib, 256UL * kib, mib, 4UL * mib},
     .operations = 2},
    {"queued-unexpected", "queues", "pair", match_unexpected, .operations = queued},
    {"queued-posted", "queues", "pair", match_posted, .operations = queued},
    {"multiple-latency", "threads", "multiple", ping_pong, {8}, .operations = 2},
    {"multiple-rate", "threads", "threads", stream_in_threads, {8},
     .operations = threads * in_flight},
    {NULL}};
// clang-format on
