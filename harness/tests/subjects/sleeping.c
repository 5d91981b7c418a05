// Sleeps for hours, and checks that every clock has moved on by as much.
#include <assert.h>
#include <errno.h>
#include <mpi.h>
#include <pthread.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { HOUR = 3600, CLOCKS = 5 };

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void read_clocks(double seconds[CLOCKS]) {
    struct timeval now;
    gettimeofday(&now, NULL);
    seconds[0] = (double)now.tv_sec + (double)now.tv_usec / 1e6;
    seconds[1] = seconds_on(CLOCK_MONOTONIC);
    seconds[2] = seconds_on(CLOCK_REALTIME);
    seconds[3] = MPI_Wtime();
    seconds[4] = (double)time(NULL);
}

static void call_sleep(void) {
    sleep(HOUR);
}

static void call_usleep(void) {
    usleep(HOUR * 1000000U);
}

static void call_nanosleep(void) {
    nanosleep(&(struct timespec){HOUR, 0}, NULL);
}

static void wait_in_vain(void) {
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    const struct timespec deadline = {time(NULL) + HOUR + 1, 0};
    pthread_mutex_lock(&mutex);
    while (pthread_cond_timedwait(&condition, &mutex, &deadline) != ETIMEDOUT)
        ;
    pthread_mutex_unlock(&mutex);
}

static void watch_the_clock(void) {
    for (const double start = MPI_Wtime(); MPI_Wtime() - start < HOUR;)
        ;
}

int main(int argc, char** argv) {
    void (*const waits[])(void) = {call_sleep, call_usleep, call_nanosleep, wait_in_vain,
                                   watch_the_clock};
    MPI_Init(&argc, &argv);
    const double first = MPI_Wtime();
    assert(MPI_Wtime() > first);
    for (size_t wait = 0; wait < sizeof waits / sizeof *waits; wait++) {
        double before[CLOCKS], after[CLOCKS];
        read_clocks(before);
        waits[wait]();
        read_clocks(after);
        for (int clock = 0; clock < CLOCKS; clock++)
            assert(after[clock] - before[clock] > HOUR - 0.001);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
