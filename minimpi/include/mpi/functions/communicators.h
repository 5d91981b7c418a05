/* Communicators and groups: rows of the table in mpi/functions.h. */
/* clang-format off */
MINIMPI_FUNCTION(int, Comm_compare, (MPI_Comm comm1, MPI_Comm comm2, int* result))
MINIMPI_FUNCTION(int, Comm_create, (MPI_Comm comm, MPI_Group group, MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Comm_create_from_group, (MPI_Group group, const char* stringtag,
    MPI_Info info, MPI_Errhandler errhandler, MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Comm_create_group, (MPI_Comm comm, MPI_Group group, int tag,
    MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Comm_dup, (MPI_Comm comm, MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Comm_dup_with_info, (MPI_Comm comm, MPI_Info info, MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Comm_free, (MPI_Comm* comm))
MINIMPI_FUNCTION(int, Comm_get_info, (MPI_Comm comm, MPI_Info* info_used))
MINIMPI_FUNCTION(int, Comm_group, (MPI_Comm comm, MPI_Group* group))
MINIMPI_FUNCTION(int, Comm_idup, (MPI_Comm comm, MPI_Comm* newcomm, MPI_Request* request))
MINIMPI_FUNCTION(int, Comm_idup_with_info, (MPI_Comm comm, MPI_Info info, MPI_Comm* newcomm,
    MPI_Request* request))
MINIMPI_FUNCTION(int, Comm_rank, (MPI_Comm comm, int* rank))
MINIMPI_FUNCTION(int, Comm_remote_group, (MPI_Comm comm, MPI_Group* group))
MINIMPI_FUNCTION(int, Comm_remote_size, (MPI_Comm comm, int* size))
MINIMPI_FUNCTION(int, Comm_set_info, (MPI_Comm comm, MPI_Info info))
MINIMPI_FUNCTION(int, Comm_size, (MPI_Comm comm, int* size))
MINIMPI_FUNCTION(int, Comm_split, (MPI_Comm comm, int color, int key, MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Comm_split_type, (MPI_Comm comm, int split_type, int key, MPI_Info info,
    MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Comm_test_inter, (MPI_Comm comm, int* flag))
MINIMPI_FUNCTION(int, Group_compare, (MPI_Group group1, MPI_Group group2, int* result))
MINIMPI_FUNCTION(int, Group_difference, (MPI_Group group1, MPI_Group group2, MPI_Group* newgroup))
MINIMPI_FUNCTION(int, Group_excl, (MPI_Group group, int n, const int ranks[], MPI_Group* newgroup))
MINIMPI_FUNCTION(int, Group_free, (MPI_Group* group))
MINIMPI_FUNCTION(int, Group_from_session_pset, (MPI_Session session, const char* pset_name,
    MPI_Group* newgroup))
MINIMPI_FUNCTION(int, Group_incl, (MPI_Group group, int n, const int ranks[], MPI_Group* newgroup))
MINIMPI_FUNCTION(int, Group_intersection, (MPI_Group group1, MPI_Group group2, MPI_Group* newgroup))
MINIMPI_FUNCTION(int, Group_range_excl, (MPI_Group group, int n, int ranges[][3],
    MPI_Group* newgroup))
MINIMPI_FUNCTION(int, Group_range_incl, (MPI_Group group, int n, int ranges[][3],
    MPI_Group* newgroup))
MINIMPI_FUNCTION(int, Group_rank, (MPI_Group group, int* rank))
MINIMPI_FUNCTION(int, Group_size, (MPI_Group group, int* size))
MINIMPI_FUNCTION(int, Group_translate_ranks, (MPI_Group group1, int n, const int ranks1[],
    MPI_Group group2, int ranks2[]))
MINIMPI_FUNCTION(int, Group_union, (MPI_Group group1, MPI_Group group2, MPI_Group* newgroup))
MINIMPI_FUNCTION(int, Intercomm_create, (MPI_Comm local_comm, int local_leader, MPI_Comm peer_comm,
    int remote_leader, int tag, MPI_Comm* newintercomm))
MINIMPI_FUNCTION(int, Intercomm_create_from_groups, (MPI_Group local_group, int local_leader,
    MPI_Group remote_group, int remote_leader, const char* stringtag, MPI_Info info,
    MPI_Errhandler errhandler, MPI_Comm* newintercomm))
MINIMPI_FUNCTION(int, Intercomm_merge, (MPI_Comm intercomm, int high, MPI_Comm* newintracomm))
/* clang-format on */
