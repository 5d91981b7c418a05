// What an info tool does: start the library, and print what it says about itself.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv) {
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
    int length = 0;
    MPI_Init(&argc, &argv);
    MPI_Get_library_version(library, &length);
    printf("%s\n", library);
    MPI_Finalize();
    return length > 0 ? 0 : 1;
}
