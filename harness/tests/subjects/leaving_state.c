// Usage: leaving_state WAY
// Each rank checks that one kind of process state is fresh, and then leaves it changed. The
// wildcard order decides where some of the changes go, so that they differ from run to run.
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <fenv.h>
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAGE = 4096, PAGES = 64, MEGABYTE = 1 << 20 };

static int rank;
static size_t order; // below PAGES

static void mark_fresh_pages(volatile char* pages) {
    for (size_t page = 0; page < PAGES; page++)
        assert(pages[page * PAGE + 1] == 0);
    pages[order * PAGE + 1] = 1;
}

static void globals(void) {
    static char zeroed[PAGES * PAGE];
    static char initialised[PAGES * PAGE] = {1};
    static _Thread_local char of_thread[PAGES * PAGE];
    mark_fresh_pages(zeroed);
    mark_fresh_pages(initialised);
    mark_fresh_pages(of_thread);
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc,clang-analyzer-unix.Stream): leaks are the point.
static void heap(void) {
    mark_fresh_pages(sbrk((intptr_t)PAGES * PAGE));
    mark_fresh_pages(realloc(calloc(MEGABYTE, 1), 2UL * MEGABYTE));
    // The break and the mappings of earlier runs would add up.
    char* small = malloc(1);
    assert((char*)sbrk(0) - small < MEGABYTE);
    void* wanted = (void*)0x20000000;
    assert(mmap(wanted, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1,
                0) == wanted);
}

static void stack(void) {
    volatile char frame[MEGABYTE];
    mark_fresh_pages(frame);
}

static void descriptors(void) {
    const int file = open("/dev/null", O_RDONLY);
    assert(file >= 0 && fcntl(file + 1, F_GETFD) == -1);
    assert(open("/dev/null", O_RDONLY) == file + 1 && file < 10);
}

static void streams(void) {
    assert(getchar() == (rank == 0 ? 'a' : EOF));
    char name[32];
    snprintf(name, sizeof name, "rank-%d", rank);
    FILE* file = fopen(name, "wx");
    assert(file != NULL);
    fputs("never flushed before the exit", file);
}
// NOLINTEND(clang-analyzer-unix.Malloc,clang-analyzer-unix.Stream)

static void count_exit(void) {
    static int exits;
    exits++;
    assert(exits == 1);
}

static void library_state(void) {
    assert(getenv("LEFT_BEHIND") == NULL && fegetround() == FE_TONEAREST);
    assert(dlopen("libresolv.so.2", RTLD_NOW | RTLD_NOLOAD) == NULL);
    assert(dlopen("libresolv.so.2", RTLD_NOW) != NULL);
    setenv("LEFT_BEHIND", "1", 1);
    fesetround(FE_UPWARD);
    atexit(count_exit);
}

static void window(void) {
    char* memory;
    MPI_Win shared;
    MPI_Win_allocate_shared((MPI_Aint)PAGES * PAGE, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &memory,
                            &shared);
    mark_fresh_pages(memory);
}

// Which page of minimpi's segment is marked differs from run to run. The last ones are unused.
static void segment(void) {
    if (rank != 0)
        return;
    const int file = (int)strtol(getenv("MINIMPI_SEGMENT_FD"), NULL, 10);
    const off_t place = lseek(file, 0, SEEK_END) - (off_t)((1 + order % 8) * PAGE);
    char mark = 1;
    assert(pread(file, &mark, 1, place) == 1 && mark == 0);
    assert(pwrite(file, "x", 1, place) == 1);
}

static void* run_globals(void* unused) {
    globals();
    return unused;
}

static void threads(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, run_globals, NULL);
    pthread_join(thread, NULL);
}

static void signals(void) {
    assert(signal(SIGUSR2, SIG_IGN) == SIG_DFL && signal(SIGSYS, SIG_IGN) == SIG_DFL);
    assert(alarm(1000) == 0);
}

static void attributes(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    assert(umask(0123) != 0123 && limit.rlim_cur != 99);
    limit.rlim_cur = 99;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static void inherited_descriptor(void) {
    assert(close(STDIN_FILENO) == 0);
}

static void protection(void) {
    static _Alignas(65536) volatile char page[65536];
    page[0] = 1;
    assert(mprotect((void*)page, sizeof page, PROT_READ) == 0);
}

static void process_file(void) {
    char score[8] = "";
    const int file = open("/proc/self/oom_score_adj", O_RDWR);
    assert(read(file, score, sizeof score - 1) > 0 && strcmp(score, "999\n") != 0);
    assert(write(file, "999", 3) == 3);
}

static void children(void) {
    assert(waitpid(-1, NULL, WNOHANG) == -1);
    if (fork() == 0)
        _exit(0);
}

// Only a few runs do what cannot be undone.
static void now_and_then(void) {
    globals();
    if (rank == 0 && order % 4 == 3)
        attributes();
}

#define WAY(function) {#function, function}
static const struct {
    const char* name;
    void (*function)(void);
} ways[] = {WAY(globals),
            WAY(heap),
            WAY(stack),
            WAY(descriptors),
            WAY(streams),
            WAY(library_state),
            WAY(window),
            WAY(segment),
            WAY(threads),
            WAY(signals),
            WAY(attributes),
            WAY(protection),
            WAY(inherited_descriptor),
            WAY(process_file),
            WAY(children),
            WAY(now_and_then)};

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int message = 0; message < (rank == 0 ? 6 : 3); message++) {
        int sender = rank;
        if (rank == 0)
            MPI_Recv(&sender, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        else
            MPI_Send(&sender, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
        order = order * 2 + (size_t)sender % 2;
    }
    size_t way = 0;
    while (strcmp(ways[way].name, argv[1]) != 0)
        way++;
    ways[way].function();
    MPI_Finalize();
    return 0;
}
