// Another library of the standard ABI, as far as the loader can tell. Every call fails.
#include <stdlib.h>

void MPI_Init(void) {
    exit(99);
}

void MPI_Finalize(void) {
    exit(99);
}
