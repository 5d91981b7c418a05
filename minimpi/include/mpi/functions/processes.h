/* Sessions and dynamic processes: rows of the table in mpi/functions.h. */
/* clang-format off */
MINIMPI_FUNCTION(int, Close_port, (const char* port_name))
MINIMPI_FUNCTION(int, Comm_accept, (const char* port_name, MPI_Info info, int root, MPI_Comm comm,
    MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Comm_connect, (const char* port_name, MPI_Info info, int root, MPI_Comm comm,
    MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Comm_disconnect, (MPI_Comm* comm))
MINIMPI_FUNCTION(int, Comm_get_parent, (MPI_Comm* parent))
MINIMPI_FUNCTION(int, Comm_join, (int fd, MPI_Comm* intercomm))
MINIMPI_FUNCTION(int, Comm_spawn, (const char* command, char* argv[], int maxprocs, MPI_Info info,
    int root, MPI_Comm comm, MPI_Comm* intercomm, int array_of_errcodes[]))
MINIMPI_FUNCTION(int, Comm_spawn_multiple, (int count, char* array_of_commands[],
    char** array_of_argv[], const int array_of_maxprocs[], const MPI_Info array_of_info[], int root,
    MPI_Comm comm, MPI_Comm* intercomm, int array_of_errcodes[]))
MINIMPI_FUNCTION(int, Lookup_name, (const char* service_name, MPI_Info info, char* port_name))
MINIMPI_FUNCTION(int, Open_port, (MPI_Info info, char* port_name))
MINIMPI_FUNCTION(int, Publish_name, (const char* service_name, MPI_Info info,
    const char* port_name))
MINIMPI_FUNCTION(int, Session_finalize, (MPI_Session* session))
MINIMPI_FUNCTION(int, Session_get_info, (MPI_Session session, MPI_Info* info_used))
MINIMPI_FUNCTION(int, Session_get_nth_pset, (MPI_Session session, MPI_Info info, int n,
    int* pset_len, char* pset_name))
MINIMPI_FUNCTION(int, Session_get_num_psets, (MPI_Session session, MPI_Info info, int* npset_names))
MINIMPI_FUNCTION(int, Session_get_pset_info, (MPI_Session session, const char* pset_name,
    MPI_Info* info))
MINIMPI_FUNCTION(int, Session_init, (MPI_Info info, MPI_Errhandler errhandler,
    MPI_Session* session))
MINIMPI_FUNCTION(int, Unpublish_name, (const char* service_name, MPI_Info info,
    const char* port_name))
/* clang-format on */
