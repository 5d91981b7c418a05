// Rank 1 fails in the way that the argument names, while every other thread of the job waits.
// The tests find lines by the comments that end them.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static volatile int zero = 0;
static pthread_barrier_t started;
static pthread_mutex_t held = PTHREAD_MUTEX_INITIALIZER;

static void write_nowhere(void) {
    *(volatile int*)(0x40L + zero) = 1; // at write_nowhere
}

static void write_constant(void) {
    char* page = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *(volatile char*)page = 1; // at write_constant
}

static void read_past_file(void) {
    volatile unsigned char* page = mmap(NULL, 4096, PROT_READ, MAP_SHARED, fileno(tmpfile()), 0);
    zero = *page; // at read_past_file
}

static void jump_to_zero(void) {
    void (*volatile handler)(void) = NULL;
    handler(); // at jump_to_zero
}

static void fail_assertion(void) {
    assert(zero == 42 && "the answer"); // at fail_assertion
}

static void call_abort(void) {
    abort(); // at call_abort
}

static void recurse(void) {
    volatile unsigned char frame[1024] = {0};
    if (zero == 0)
        recurse(); // at recurse
    zero = frame[0];
}

static void* recurse_in_thread(void* unused) {
    recurse();
    return unused;
}

static void overflow_thread(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, recurse_in_thread, NULL);
    pthread_join(thread, NULL);
}

static void exit_early(void) {
    exit(11); // the number of SIGSEGV, with which it must not be confused
}

static void abort_job(void) {
    MPI_Abort(MPI_COMM_WORLD, 7); // at abort_job
}

static void report_and_return(int signal_number) {
    static const char note[] = "the program's own handler ran\n";
    if (write(STDERR_FILENO, note, sizeof note - 1) < 0)
        _exit(1);
    signal(signal_number, SIG_DFL);
}

static void report_and_reraise(int signal_number) {
    report_and_return(signal_number);
    raise(signal_number);
}

static void handler_reraises(void) {
    signal(SIGSEGV, report_and_reraise);
    write_nowhere();
}

static void handler_returns(void) {
    signal(SIGSEGV, report_and_return);
    write_nowhere();
}

static void report_and_raise(int signal_number) {
    fputs("the program's own handler ran\n", stderr);
    raise(signal_number);
}

static void handler_is_one_shot(void) {
    const struct sigaction once = {.sa_handler = report_and_raise,
                                   .sa_flags = SA_RESETHAND | SA_NODEFER};
    sigaction(SIGSEGV, &once, NULL);
    write_nowhere();
}

static void unprotect(int signal_number, siginfo_t* info, void* context) {
    (void)signal_number;
    (void)context;
    mprotect(info->si_addr, 1, PROT_READ | PROT_WRITE);
}

static void handler_recovers(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = unprotect, .sa_flags = SA_SIGINFO},
              NULL);
    write_constant();
}

static void wait_for_ever(void) {
    MPI_Recv(NULL, 0, MPI_INT, 0, 5, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // at wait_for_ever
}

static void spin_for_ever(void) {
    while (pthread_mutex_trylock(&held) != 0) // at spin_for_ever
        ;
}

static void spin_for_long(void) {
    for (int turn = 0; turn < 100000 && pthread_mutex_trylock(&held) != 0; turn++)
        ;
}

static void check_core_limit(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_CORE, &limit);
    assert(limit.rlim_cur == 0);
}

// It reaches no scheduling point, and says so in a file of $STARTED.
static void compute_for_ever(void) {
    fclose(fopen(getenv("STARTED"), "w"));
    while (zero == 0)
        ;
}

static void* stand_by(void* unused) {
    pthread_barrier_wait(&started);
    pthread_mutex_lock(&held); // at stand_by
    pthread_mutex_unlock(&held);
    return unused;
}

#define WAY(function) {#function, function}
static const struct {
    const char* name;
    void (*function)(void);
} ways[] = {WAY(write_nowhere),
            WAY(write_constant),
            WAY(read_past_file),
            WAY(jump_to_zero),
            WAY(fail_assertion),
            WAY(call_abort),
            WAY(recurse),
            WAY(overflow_thread),
            WAY(exit_early),
            WAY(abort_job),
            WAY(handler_reraises),
            WAY(handler_returns),
            WAY(handler_recovers),
            WAY(wait_for_ever),
            WAY(spin_for_ever),
            WAY(spin_for_long),
            WAY(check_core_limit),
            WAY(compute_for_ever),
            WAY(handler_is_one_shot)};

int main(int argc, char** argv) {
    int rank, provided;
    pthread_t bystander;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    pthread_barrier_init(&started, NULL, 2);
    pthread_mutex_lock(&held);
    pthread_create(&bystander, NULL, stand_by, NULL);
    pthread_barrier_wait(&started);
    MPI_Barrier(MPI_COMM_WORLD);

    size_t way = 0;
    while (strcmp(ways[way].name, argv[1]) != 0)
        way++;
    if (rank == 1)
        ways[way].function(); // at main

    MPI_Barrier(MPI_COMM_WORLD); // at last barrier
    pthread_mutex_unlock(&held);
    pthread_join(bystander, NULL);
    MPI_Finalize();
    return 0;
}
