// Calls a function that minimpi lacks. With an argument, it asks for error codes first.
#include <mpi.h>

int main(int argc, char** argv) {
    MPI_File file;
    MPI_Init(&argc, &argv);
    if (argc > 1)
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    const int code = MPI_File_open(MPI_COMM_WORLD, "file", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
    MPI_Finalize();
    return code != MPI_ERR_UNSUPPORTED_OPERATION;
}
