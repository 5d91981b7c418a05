/* Error classes and handlers: rows of the table in mpi/functions.h. */
/* clang-format off */
MINIMPI_FUNCTION(int, Add_error_class, (int* errorclass))
MINIMPI_FUNCTION(int, Add_error_code, (int errorclass, int* errorcode))
MINIMPI_FUNCTION(int, Add_error_string, (int errorcode, const char* string))
MINIMPI_FUNCTION(int, Comm_call_errhandler, (MPI_Comm comm, int errorcode))
MINIMPI_FUNCTION(int, Comm_create_errhandler, (MPI_Comm_errhandler_function* comm_errhandler_fn,
    MPI_Errhandler* errhandler))
MINIMPI_FUNCTION(int, Comm_get_errhandler, (MPI_Comm comm, MPI_Errhandler* errhandler))
MINIMPI_FUNCTION(int, Comm_set_errhandler, (MPI_Comm comm, MPI_Errhandler errhandler))
MINIMPI_FUNCTION(int, Errhandler_free, (MPI_Errhandler* errhandler))
MINIMPI_FUNCTION(int, Error_class, (int errorcode, int* errorclass))
MINIMPI_FUNCTION(int, Error_string, (int errorcode, char* string, int* resultlen))
MINIMPI_FUNCTION(int, File_call_errhandler, (MPI_File fh, int errorcode))
MINIMPI_FUNCTION(int, File_create_errhandler, (MPI_File_errhandler_function* file_errhandler_fn,
    MPI_Errhandler* errhandler))
MINIMPI_FUNCTION(int, File_get_errhandler, (MPI_File file, MPI_Errhandler* errhandler))
MINIMPI_FUNCTION(int, File_set_errhandler, (MPI_File file, MPI_Errhandler errhandler))
MINIMPI_FUNCTION(int, Remove_error_class, (int errorclass))
MINIMPI_FUNCTION(int, Remove_error_code, (int errorcode))
MINIMPI_FUNCTION(int, Remove_error_string, (int errorcode))
MINIMPI_FUNCTION(int, Session_call_errhandler, (MPI_Session session, int errorcode))
MINIMPI_FUNCTION(int, Session_create_errhandler,
    (MPI_Session_errhandler_function* session_errhandler_fn, MPI_Errhandler* errhandler))
MINIMPI_FUNCTION(int, Session_get_errhandler, (MPI_Session session, MPI_Errhandler* errhandler))
MINIMPI_FUNCTION(int, Session_set_errhandler, (MPI_Session session, MPI_Errhandler errhandler))
MINIMPI_FUNCTION(int, Win_call_errhandler, (MPI_Win win, int errorcode))
MINIMPI_FUNCTION(int, Win_create_errhandler, (MPI_Win_errhandler_function* win_errhandler_fn,
    MPI_Errhandler* errhandler))
MINIMPI_FUNCTION(int, Win_get_errhandler, (MPI_Win win, MPI_Errhandler* errhandler))
MINIMPI_FUNCTION(int, Win_set_errhandler, (MPI_Win win, MPI_Errhandler errhandler))
/* clang-format on */
