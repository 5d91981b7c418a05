/* Point-to-point communication: rows of the table in mpi/functions.h. */
/* clang-format off */
MINIMPI_FUNCTION(int, Bsend, (const void* buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm))
MINIMPI_FUNCTION(int, Bsend_c, (const void* buf, MPI_Count count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm))
MINIMPI_FUNCTION(int, Bsend_init, (const void* buf, int count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Bsend_init_c, (const void* buf, MPI_Count count, MPI_Datatype datatype,
    int dest, int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Buffer_attach, (void* buffer, int size))
MINIMPI_FUNCTION(int, Buffer_attach_c, (void* buffer, MPI_Count size))
MINIMPI_FUNCTION(int, Buffer_detach, (void* buffer_addr, int* size))
MINIMPI_FUNCTION(int, Buffer_detach_c, (void* buffer_addr, MPI_Count* size))
MINIMPI_FUNCTION(int, Buffer_flush, (void))
MINIMPI_FUNCTION(int, Buffer_iflush, (MPI_Request* request))
MINIMPI_FUNCTION(int, Comm_attach_buffer, (MPI_Comm comm, void* buffer, int size))
MINIMPI_FUNCTION(int, Comm_attach_buffer_c, (MPI_Comm comm, void* buffer, MPI_Count size))
MINIMPI_FUNCTION(int, Comm_detach_buffer, (MPI_Comm comm, void* buffer_addr, int* size))
MINIMPI_FUNCTION(int, Comm_detach_buffer_c, (MPI_Comm comm, void* buffer_addr, MPI_Count* size))
MINIMPI_FUNCTION(int, Comm_flush_buffer, (MPI_Comm comm))
MINIMPI_FUNCTION(int, Comm_iflush_buffer, (MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Ibsend, (const void* buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Ibsend_c, (const void* buf, MPI_Count count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Improbe, (int source, int tag, MPI_Comm comm, int* flag, MPI_Message* message,
    MPI_Status* status))
MINIMPI_FUNCTION(int, Imrecv, (void* buf, int count, MPI_Datatype datatype, MPI_Message* message,
    MPI_Request* request))
MINIMPI_FUNCTION(int, Imrecv_c, (void* buf, MPI_Count count, MPI_Datatype datatype,
    MPI_Message* message, MPI_Request* request))
MINIMPI_FUNCTION(int, Iprobe, (int source, int tag, MPI_Comm comm, int* flag, MPI_Status* status))
MINIMPI_FUNCTION(int, Irecv, (void* buf, int count, MPI_Datatype datatype, int source, int tag,
    MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Irecv_c, (void* buf, MPI_Count count, MPI_Datatype datatype, int source,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Irsend, (const void* buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Irsend_c, (const void* buf, MPI_Count count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Isend, (const void* buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Isend_c, (const void* buf, MPI_Count count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Isendrecv, (const void* sendbuf, int sendcount, MPI_Datatype sendtype,
    int dest, int sendtag, void* recvbuf, int recvcount, MPI_Datatype recvtype, int source,
    int recvtag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Isendrecv_c, (const void* sendbuf, MPI_Count sendcount, MPI_Datatype sendtype,
    int dest, int sendtag, void* recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source,
    int recvtag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Isendrecv_replace, (void* buf, int count, MPI_Datatype datatype, int dest,
    int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Isendrecv_replace_c, (void* buf, MPI_Count count, MPI_Datatype datatype,
    int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Issend, (const void* buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Issend_c, (const void* buf, MPI_Count count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Mprobe, (int source, int tag, MPI_Comm comm, MPI_Message* message,
    MPI_Status* status))
MINIMPI_FUNCTION(int, Mrecv, (void* buf, int count, MPI_Datatype datatype, MPI_Message* message,
    MPI_Status* status))
MINIMPI_FUNCTION(int, Mrecv_c, (void* buf, MPI_Count count, MPI_Datatype datatype,
    MPI_Message* message, MPI_Status* status))
MINIMPI_FUNCTION(int, Parrived, (MPI_Request request, int partition, int* flag))
MINIMPI_FUNCTION(int, Pready, (int partition, MPI_Request request))
MINIMPI_FUNCTION(int, Pready_list, (int length, const int array_of_partitions[],
    MPI_Request request))
MINIMPI_FUNCTION(int, Pready_range, (int partition_low, int partition_high, MPI_Request request))
MINIMPI_FUNCTION(int, Precv_init, (void* buf, int partitions, MPI_Count count,
    MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Probe, (int source, int tag, MPI_Comm comm, MPI_Status* status))
MINIMPI_FUNCTION(int, Psend_init, (const void* buf, int partitions, MPI_Count count,
    MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Recv, (void* buf, int count, MPI_Datatype datatype, int source, int tag,
    MPI_Comm comm, MPI_Status* status))
MINIMPI_FUNCTION(int, Recv_c, (void* buf, MPI_Count count, MPI_Datatype datatype, int source,
    int tag, MPI_Comm comm, MPI_Status* status))
MINIMPI_FUNCTION(int, Recv_init, (void* buf, int count, MPI_Datatype datatype, int source, int tag,
    MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Recv_init_c, (void* buf, MPI_Count count, MPI_Datatype datatype, int source,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Rsend, (const void* buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm))
MINIMPI_FUNCTION(int, Rsend_c, (const void* buf, MPI_Count count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm))
MINIMPI_FUNCTION(int, Rsend_init, (const void* buf, int count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Rsend_init_c, (const void* buf, MPI_Count count, MPI_Datatype datatype,
    int dest, int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Send, (const void* buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm))
MINIMPI_FUNCTION(int, Send_c, (const void* buf, MPI_Count count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm))
MINIMPI_FUNCTION(int, Send_init, (const void* buf, int count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Send_init_c, (const void* buf, MPI_Count count, MPI_Datatype datatype,
    int dest, int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Sendrecv, (const void* sendbuf, int sendcount, MPI_Datatype sendtype,
    int dest, int sendtag, void* recvbuf, int recvcount, MPI_Datatype recvtype, int source,
    int recvtag, MPI_Comm comm, MPI_Status* status))
MINIMPI_FUNCTION(int, Sendrecv_c, (const void* sendbuf, MPI_Count sendcount, MPI_Datatype sendtype,
    int dest, int sendtag, void* recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source,
    int recvtag, MPI_Comm comm, MPI_Status* status))
MINIMPI_FUNCTION(int, Sendrecv_replace, (void* buf, int count, MPI_Datatype datatype, int dest,
    int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status* status))
MINIMPI_FUNCTION(int, Sendrecv_replace_c, (void* buf, MPI_Count count, MPI_Datatype datatype,
    int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status* status))
MINIMPI_FUNCTION(int, Session_attach_buffer, (MPI_Session session, void* buffer, int size))
MINIMPI_FUNCTION(int, Session_attach_buffer_c, (MPI_Session session, void* buffer, MPI_Count size))
MINIMPI_FUNCTION(int, Session_detach_buffer, (MPI_Session session, void* buffer_addr, int* size))
MINIMPI_FUNCTION(int, Session_detach_buffer_c, (MPI_Session session, void* buffer_addr,
    MPI_Count* size))
MINIMPI_FUNCTION(int, Session_flush_buffer, (MPI_Session session))
MINIMPI_FUNCTION(int, Session_iflush_buffer, (MPI_Session session, MPI_Request* request))
MINIMPI_FUNCTION(int, Ssend, (const void* buf, int count, MPI_Datatype datatype, int dest, int tag,
    MPI_Comm comm))
MINIMPI_FUNCTION(int, Ssend_c, (const void* buf, MPI_Count count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm))
MINIMPI_FUNCTION(int, Ssend_init, (const void* buf, int count, MPI_Datatype datatype, int dest,
    int tag, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Ssend_init_c, (const void* buf, MPI_Count count, MPI_Datatype datatype,
    int dest, int tag, MPI_Comm comm, MPI_Request* request))
/* clang-format on */
