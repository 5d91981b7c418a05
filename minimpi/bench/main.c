// Lists the benchmark's rows, or times those that are named. scripts/bench runs it.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { batches = 5, name_bytes = 64, page_bytes = 4096 };

int rank, ranks;
double *outgoing, *incoming;
static char row_name[name_bytes];

void wrong_result(void) {
    fprintf(stderr, "bench: rank %d got a wrong result in %s\n", rank, row_name);
    MPI_Abort(MPI_COMM_WORLD, 1);
    abort();
}

void expect_pattern(const double* block, int count, int owner, size_t first) {
    for (int i = 1; i < count - 1; ++i)
        expect(block[i] == pattern(owner, first + i));
}

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return ((double)time.tv_sec * 1e9) + (double)time.tv_nsec;
}

// The time of the slowest rank. All ranks get the same answer, and so take the same decisions.
static double time_batch_ns(const Family* family, size_t size, long times) {
    MPI_Barrier(MPI_COMM_WORLD);
    const double start_ns = now_ns();
    family->repeat(size, times);
    double elapsed_ns = now_ns() - start_ns;
    MPI_Allreduce(MPI_IN_PLACE, &elapsed_ns, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return elapsed_ns;
}

static int compare_doubles(const void* left, const void* right) {
    const double difference = *(const double*)left - *(const double*)right;
    return (difference > 0) - (difference < 0);
}

// Warms up while it finds how many repetitions fill a batch, then takes the median batch.
static double time_operation_ns(const Family* family, size_t size, double row_ns) {
    const double batch_ns = row_ns / (batches + 1);
    double elapsed_ns[batches];
    long times = 1;
    double trial_ns = time_batch_ns(family, size, times);
    if (trial_ns < row_ns)
        trial_ns = time_batch_ns(family, size, times);
    while (trial_ns < batch_ns / 4) {
        times *= 2;
        trial_ns = time_batch_ns(family, size, times);
    }
    times = 1 + (long)((double)times * batch_ns / trial_ns);
    int done = 0;
    for (double spent_ns = 0; done < batches && (spent_ns < 2 * row_ns || done % 2 == 0); ++done) {
        elapsed_ns[done] = time_batch_ns(family, size, times);
        spent_ns += elapsed_ns[done];
    }
    qsort(elapsed_ns, done, sizeof(double), compare_doubles);
    return elapsed_ns[done / 2] / (double)times / (family->operations ? family->operations : 1);
}

static void measure(const Family* family, size_t size, double row_ns) {
    if (family->is_possible && !family->is_possible())
        return;
    // No row reaches further than a block for each rank, or a window of small messages.
    const size_t reach = (size * ranks) + mib;
    for (int i = 0; i < doubles_in(reach < buffer_bytes ? reach : buffer_bytes); ++i) {
        outgoing[i] = pattern(rank, i);
        incoming[i] = 0;
    }
    if (family->prepare)
        family->prepare(size);
    const double operation_ns = time_operation_ns(family, size, row_ns);
    if (family->finish)
        family->finish(size);
    if (rank == 0)
        printf("%s\t%s\t%.2f\n", family->group, row_name, operation_ns);
}

static void name_row(const Family* family, size_t size) {
    if (size == 0) {
        snprintf(row_name, sizeof row_name, "%s", family->name);
    } else if (size % kib != 0) {
        snprintf(row_name, sizeof row_name, "%s/%zu", family->name, size);
    } else if (size % mib != 0) {
        snprintf(row_name, sizeof row_name, "%s/%zuK", family->name, size / kib);
    } else {
        snprintf(row_name, sizeof row_name, "%s/%zuM", family->name, size / mib);
    }
}

// Measures the row that is called `wanted`, and says whether there is one. NULL lists all rows.
static int visit_rows(const char* wanted, double row_ns) {
    const Family* const tables[] = {message_families,  collective_families, window_families,
                                    datatype_families, limit_families,      kernel_limit_families};
    for (size_t table = 0; table < sizeof tables / sizeof tables[0]; ++table) {
        for (const Family* family = tables[table]; family->name; ++family) {
            for (int i = 0; i == 0 || family->sizes[i] != 0; ++i) {
                name_row(family, family->sizes[i]);
                if (!wanted) {
                    printf("%s\t%s\t%s\n", family->job, family->group, row_name);
                } else if (strcmp(wanted, row_name) == 0) {
                    measure(family, family->sizes[i], row_ns);
                    return 1;
                }
            }
        }
    }
    return 0;
}

int main(int argc, char** argv) {
    if (argc == 2 && strcmp(argv[1], "list") == 0)
        return visit_rows(NULL, 0);
    const double row_ns = argc < 3 ? 0 : strtod(argv[2], NULL) * 1e6;
    if (row_ns <= 0) {
        fprintf(stderr, "Usage: bench list | bench single|multiple ROW_MS [ROW...]\n");
        return 2;
    }
    const int level = strcmp(argv[1], "multiple") == 0 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE;
    int provided = 0;
    MPI_Init_thread(&argc, &argv, level, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    outgoing = aligned_alloc(page_bytes, buffer_bytes);
    incoming = aligned_alloc(page_bytes, buffer_bytes);
    name_row(&(Family){.name = "the start"}, 0);
    expect(provided >= level && outgoing && incoming);
    for (int i = 3; i < argc; ++i) {
        if (visit_rows(argv[i], row_ns))
            continue;
        fprintf(stderr, "bench: there is no row %s\n", argv[i]);
        MPI_Abort(MPI_COMM_WORLD, 2);
    }
    free(outgoing);
    free(incoming);
    return MPI_Finalize();
}
