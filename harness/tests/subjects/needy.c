// Usage: needy [crash]
// A correct program that takes descriptors, memory, a thread and disk space. Like most, it does not
// survive their lack. With an argument, rank 1 crashes at the end.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { files = 40, memory_bytes = 256 << 20, written_bytes = 32 << 10 };

static int rank;

static void* use_memory(void* unused) {
    char* volatile memory = malloc(memory_bytes);
    memory[0] = 1;
    free(memory);
    return unused;
}

static void use_descriptors(void) {
    FILE* streams[files];
    for (int index = 0; index < files; ++index) {
        streams[index] = fopen("/dev/null", "r");
        if (streams[index] == NULL)
            exit(1);
    }
    for (int index = 0; index < files; ++index)
        fclose(streams[index]);
}

static void use_disk(void) {
    static const char zeroes[written_bytes];
    FILE* file = fopen("data", "w");
    if (file == NULL || fwrite(zeroes, sizeof zeroes, 1, file) != 1 || fclose(file) != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
}

int main(int argc, char** argv) {
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    pthread_t thread;
    const int error = pthread_create(&thread, NULL, use_memory, NULL);
    assert(error == 0);
    pthread_join(thread, NULL);
    if (rank == 0) {
        use_descriptors();
        use_disk();
    }
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 1 && argc > 1)
        abort();
    if (rank == 0)
        puts("complete");
    return MPI_Finalize();
}
