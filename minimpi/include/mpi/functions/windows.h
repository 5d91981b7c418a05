/* One-sided communication: rows of the table in mpi/functions.h. */
/* clang-format off */
MINIMPI_FUNCTION(int, Accumulate, (const void* origin_addr, int origin_count,
    MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count,
    MPI_Datatype target_datatype, MPI_Op op, MPI_Win win))
MINIMPI_FUNCTION(int, Accumulate_c, (const void* origin_addr, MPI_Count origin_count,
    MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count,
    MPI_Datatype target_datatype, MPI_Op op, MPI_Win win))
MINIMPI_FUNCTION(int, Compare_and_swap, (const void* origin_addr, const void* compare_addr,
    void* result_addr, MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Win win))
MINIMPI_FUNCTION(int, Fetch_and_op, (const void* origin_addr, void* result_addr,
    MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Op op, MPI_Win win))
MINIMPI_FUNCTION(int, Get, (void* origin_addr, int origin_count, MPI_Datatype origin_datatype,
    int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
    MPI_Win win))
MINIMPI_FUNCTION(int, Get_c, (void* origin_addr, MPI_Count origin_count,
    MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count,
    MPI_Datatype target_datatype, MPI_Win win))
MINIMPI_FUNCTION(int, Get_accumulate, (const void* origin_addr, int origin_count,
    MPI_Datatype origin_datatype, void* result_addr, int result_count, MPI_Datatype result_datatype,
    int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
    MPI_Op op, MPI_Win win))
MINIMPI_FUNCTION(int, Get_accumulate_c, (const void* origin_addr, MPI_Count origin_count,
    MPI_Datatype origin_datatype, void* result_addr, MPI_Count result_count,
    MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count,
    MPI_Datatype target_datatype, MPI_Op op, MPI_Win win))
MINIMPI_FUNCTION(int, Put, (const void* origin_addr, int origin_count, MPI_Datatype origin_datatype,
    int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
    MPI_Win win))
MINIMPI_FUNCTION(int, Put_c, (const void* origin_addr, MPI_Count origin_count,
    MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count,
    MPI_Datatype target_datatype, MPI_Win win))
MINIMPI_FUNCTION(int, Raccumulate, (const void* origin_addr, int origin_count,
    MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count,
    MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request* request))
MINIMPI_FUNCTION(int, Raccumulate_c, (const void* origin_addr, MPI_Count origin_count,
    MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count,
    MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request* request))
MINIMPI_FUNCTION(int, Rget, (void* origin_addr, int origin_count, MPI_Datatype origin_datatype,
    int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
    MPI_Win win, MPI_Request* request))
MINIMPI_FUNCTION(int, Rget_c, (void* origin_addr, MPI_Count origin_count,
    MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count,
    MPI_Datatype target_datatype, MPI_Win win, MPI_Request* request))
MINIMPI_FUNCTION(int, Rget_accumulate, (const void* origin_addr, int origin_count,
    MPI_Datatype origin_datatype, void* result_addr, int result_count, MPI_Datatype result_datatype,
    int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
    MPI_Op op, MPI_Win win, MPI_Request* request))
MINIMPI_FUNCTION(int, Rget_accumulate_c, (const void* origin_addr, MPI_Count origin_count,
    MPI_Datatype origin_datatype, void* result_addr, MPI_Count result_count,
    MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count,
    MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request* request))
MINIMPI_FUNCTION(int, Rput, (const void* origin_addr, int origin_count,
    MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, int target_count,
    MPI_Datatype target_datatype, MPI_Win win, MPI_Request* request))
MINIMPI_FUNCTION(int, Rput_c, (const void* origin_addr, MPI_Count origin_count,
    MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp, MPI_Count target_count,
    MPI_Datatype target_datatype, MPI_Win win, MPI_Request* request))
MINIMPI_FUNCTION(int, Win_allocate, (MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm,
    void* baseptr, MPI_Win* win))
MINIMPI_FUNCTION(int, Win_allocate_c, (MPI_Aint size, MPI_Aint disp_unit, MPI_Info info,
    MPI_Comm comm, void* baseptr, MPI_Win* win))
MINIMPI_FUNCTION(int, Win_allocate_shared, (MPI_Aint size, int disp_unit, MPI_Info info,
    MPI_Comm comm, void* baseptr, MPI_Win* win))
MINIMPI_FUNCTION(int, Win_allocate_shared_c, (MPI_Aint size, MPI_Aint disp_unit, MPI_Info info,
    MPI_Comm comm, void* baseptr, MPI_Win* win))
MINIMPI_FUNCTION(int, Win_attach, (MPI_Win win, void* base, MPI_Aint size))
MINIMPI_FUNCTION(int, Win_complete, (MPI_Win win))
MINIMPI_FUNCTION(int, Win_create, (void* base, MPI_Aint size, int disp_unit, MPI_Info info,
    MPI_Comm comm, MPI_Win* win))
MINIMPI_FUNCTION(int, Win_create_c, (void* base, MPI_Aint size, MPI_Aint disp_unit, MPI_Info info,
    MPI_Comm comm, MPI_Win* win))
MINIMPI_FUNCTION(int, Win_create_dynamic, (MPI_Info info, MPI_Comm comm, MPI_Win* win))
MINIMPI_FUNCTION(int, Win_detach, (MPI_Win win, const void* base))
MINIMPI_FUNCTION(int, Win_fence, (int assert, MPI_Win win))
MINIMPI_FUNCTION(int, Win_flush, (int rank, MPI_Win win))
MINIMPI_FUNCTION(int, Win_flush_all, (MPI_Win win))
MINIMPI_FUNCTION(int, Win_flush_local, (int rank, MPI_Win win))
MINIMPI_FUNCTION(int, Win_flush_local_all, (MPI_Win win))
MINIMPI_FUNCTION(int, Win_free, (MPI_Win* win))
MINIMPI_FUNCTION(int, Win_get_group, (MPI_Win win, MPI_Group* group))
MINIMPI_FUNCTION(int, Win_get_info, (MPI_Win win, MPI_Info* info_used))
MINIMPI_FUNCTION(int, Win_lock, (int lock_type, int rank, int assert, MPI_Win win))
MINIMPI_FUNCTION(int, Win_lock_all, (int assert, MPI_Win win))
MINIMPI_FUNCTION(int, Win_post, (MPI_Group group, int assert, MPI_Win win))
MINIMPI_FUNCTION(int, Win_set_info, (MPI_Win win, MPI_Info info))
MINIMPI_FUNCTION(int, Win_shared_query, (MPI_Win win, int rank, MPI_Aint* size, int* disp_unit,
    void* baseptr))
MINIMPI_FUNCTION(int, Win_shared_query_c, (MPI_Win win, int rank, MPI_Aint* size,
    MPI_Aint* disp_unit, void* baseptr))
MINIMPI_FUNCTION(int, Win_start, (MPI_Group group, int assert, MPI_Win win))
MINIMPI_FUNCTION(int, Win_sync, (MPI_Win win))
MINIMPI_FUNCTION(int, Win_test, (MPI_Win win, int* flag))
MINIMPI_FUNCTION(int, Win_unlock, (int rank, MPI_Win win))
MINIMPI_FUNCTION(int, Win_unlock_all, (MPI_Win win))
MINIMPI_FUNCTION(int, Win_wait, (MPI_Win win))
/* clang-format on */
