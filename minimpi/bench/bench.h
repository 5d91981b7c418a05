// What the benchmark's files share. It is plain MPI, so that each library's wrapper builds it.
#pragma once

#include <mpi.h>
#include <stddef.h>

enum { kib = 1024, mib = 1024 * 1024, sizes_max = 12, in_flight = 64 };

// One kind of operation. It gives a row, "name/size", for each of its sizes.
typedef struct Family {
    const char* name;
    const char* group;                       // the rows whose ratios make one geometric mean
    const char* job;                         // which tells scripts/bench how to start the ranks
    void (*repeat)(size_t size, long times); // is timed, and checks a part of each result
    size_t sizes[sizes_max];                 // ended by 0; the only size may be 0 itself
    void (*prepare)(size_t size);
    void (*finish)(size_t size); // checks the whole of the last result
    int operations;              // in one repetition, if more than one
    int (*is_possible)(void);    // on this machine, as all ranks agree; NULL stands for yes
} Family;

// Each is ended by a family without a name.
extern const Family message_families[], collective_families[], window_families[],
    datatype_families[], limit_families[], kernel_limit_families[];

extern int rank, ranks;

// Each holds buffer_bytes. A row starts with pattern(rank, i) in outgoing[i], and 0 in incoming.
enum { buffer_bytes = 16 * mib };
extern double *outgoing, *incoming;

static inline double pattern(int owner, size_t index) {
    return (double)(index % 1021) + (1024.0 * (owner + 1));
}

static inline int doubles_in(size_t bytes) {
    return (int)(bytes / sizeof(double));
}

// Marks both ends of a block, so that a result left over from an earlier repetition is noticed.
static inline void stamp(double* block, int count, long value) {
    block[0] = block[count - 1] = (double)value;
}

// Two ranks that spin on one core would only measure the kernel's time slices.
void take_own_core(void);

_Noreturn void wrong_result(void);

static inline void expect(int condition) {
    if (!condition)
        wrong_result();
}

static inline void expect_stamp(const double* block, int count, long value) {
    expect(block[0] == (double)value && block[count - 1] == (double)value);
}

// Between its stamps, `block` must hold the pattern of `owner` from the index `first` on.
void expect_pattern(const double* block, int count, int owner, size_t first);
