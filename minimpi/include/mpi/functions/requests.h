/* Requests and statuses: rows of the table in mpi/functions.h. */
/* clang-format off */
MINIMPI_FUNCTION(int, Cancel, (MPI_Request* request))
MINIMPI_FUNCTION(int, Get_count, (const MPI_Status* status, MPI_Datatype datatype, int* count))
MINIMPI_FUNCTION(int, Get_count_c, (const MPI_Status* status, MPI_Datatype datatype,
    MPI_Count* count))
MINIMPI_FUNCTION(int, Grequest_complete, (MPI_Request request))
MINIMPI_FUNCTION(int, Grequest_start, (MPI_Grequest_query_function* query_fn,
    MPI_Grequest_free_function* free_fn, MPI_Grequest_cancel_function* cancel_fn, void* extra_state,
    MPI_Request* request))
MINIMPI_FUNCTION(int, Request_free, (MPI_Request* request))
MINIMPI_FUNCTION(int, Request_get_status, (MPI_Request request, int* flag, MPI_Status* status))
MINIMPI_FUNCTION(int, Request_get_status_all, (int count, const MPI_Request array_of_requests[],
    int* flag, MPI_Status* array_of_statuses))
MINIMPI_FUNCTION(int, Request_get_status_any, (int count, const MPI_Request array_of_requests[],
    int* indx, int* flag, MPI_Status* status))
MINIMPI_FUNCTION(int, Request_get_status_some, (int incount, const MPI_Request array_of_requests[],
    int* outcount, int array_of_indices[], MPI_Status* array_of_statuses))
MINIMPI_FUNCTION(int, Start, (MPI_Request* request))
MINIMPI_FUNCTION(int, Startall, (int count, MPI_Request array_of_requests[]))
MINIMPI_FUNCTION(int, Status_get_error, (const MPI_Status* status, int* error))
MINIMPI_FUNCTION(int, Status_get_source, (const MPI_Status* status, int* source))
MINIMPI_FUNCTION(int, Status_get_tag, (const MPI_Status* status, int* tag))
MINIMPI_FUNCTION(int, Status_set_cancelled, (MPI_Status* status, int flag))
MINIMPI_FUNCTION(int, Status_set_elements, (MPI_Status* status, MPI_Datatype datatype, int count))
MINIMPI_FUNCTION(int, Status_set_elements_c, (MPI_Status* status, MPI_Datatype datatype,
    MPI_Count count))
MINIMPI_FUNCTION(int, Status_set_elements_x, (MPI_Status* status, MPI_Datatype datatype,
    MPI_Count count))
MINIMPI_FUNCTION(int, Status_set_error, (MPI_Status* status, int error))
MINIMPI_FUNCTION(int, Status_set_source, (MPI_Status* status, int source))
MINIMPI_FUNCTION(int, Status_set_tag, (MPI_Status* status, int tag))
MINIMPI_FUNCTION(int, Test, (MPI_Request* request, int* flag, MPI_Status* status))
MINIMPI_FUNCTION(int, Test_cancelled, (const MPI_Status* status, int* flag))
MINIMPI_FUNCTION(int, Testall, (int count, MPI_Request array_of_requests[], int* flag,
    MPI_Status* array_of_statuses))
MINIMPI_FUNCTION(int, Testany, (int count, MPI_Request array_of_requests[], int* indx, int* flag,
    MPI_Status* status))
MINIMPI_FUNCTION(int, Testsome, (int incount, MPI_Request array_of_requests[], int* outcount,
    int array_of_indices[], MPI_Status* array_of_statuses))
MINIMPI_FUNCTION(int, Wait, (MPI_Request* request, MPI_Status* status))
MINIMPI_FUNCTION(int, Waitall, (int count, MPI_Request array_of_requests[],
    MPI_Status* array_of_statuses))
MINIMPI_FUNCTION(int, Waitany, (int count, MPI_Request array_of_requests[], int* indx,
    MPI_Status* status))
MINIMPI_FUNCTION(int, Waitsome, (int incount, MPI_Request array_of_requests[], int* outcount,
    int array_of_indices[], MPI_Status* array_of_statuses))
/* clang-format on */
