/* Process topologies and their collectives: rows of the table in mpi/functions.h. */
/* clang-format off */
MINIMPI_FUNCTION(int, Cart_coords, (MPI_Comm comm, int rank, int maxdims, int coords[]))
MINIMPI_FUNCTION(int, Cart_create, (MPI_Comm comm_old, int ndims, const int dims[],
    const int periods[], int reorder, MPI_Comm* comm_cart))
MINIMPI_FUNCTION(int, Cart_get, (MPI_Comm comm, int maxdims, int dims[], int periods[],
    int coords[]))
MINIMPI_FUNCTION(int, Cart_map, (MPI_Comm comm, int ndims, const int dims[], const int periods[],
    int* newrank))
MINIMPI_FUNCTION(int, Cart_rank, (MPI_Comm comm, const int coords[], int* rank))
MINIMPI_FUNCTION(int, Cart_shift, (MPI_Comm comm, int direction, int disp, int* rank_source,
    int* rank_dest))
MINIMPI_FUNCTION(int, Cart_sub, (MPI_Comm comm, const int remain_dims[], MPI_Comm* newcomm))
MINIMPI_FUNCTION(int, Cartdim_get, (MPI_Comm comm, int* ndims))
MINIMPI_FUNCTION(int, Dims_create, (int nnodes, int ndims, int dims[]))
MINIMPI_FUNCTION(int, Dist_graph_create, (MPI_Comm comm_old, int n, const int sources[],
    const int degrees[], const int destinations[], const int weights[], MPI_Info info, int reorder,
    MPI_Comm* comm_dist_graph))
MINIMPI_FUNCTION(int, Dist_graph_create_adjacent, (MPI_Comm comm_old, int indegree,
    const int sources[], const int sourceweights[], int outdegree, const int destinations[],
    const int destweights[], MPI_Info info, int reorder, MPI_Comm* comm_dist_graph))
MINIMPI_FUNCTION(int, Dist_graph_neighbors, (MPI_Comm comm, int maxindegree, int sources[],
    int sourceweights[], int maxoutdegree, int destinations[], int destweights[]))
MINIMPI_FUNCTION(int, Dist_graph_neighbors_count, (MPI_Comm comm, int* indegree, int* outdegree,
    int* weighted))
MINIMPI_FUNCTION(int, Graph_create, (MPI_Comm comm_old, int nnodes, const int indx[],
    const int edges[], int reorder, MPI_Comm* comm_graph))
MINIMPI_FUNCTION(int, Graph_get, (MPI_Comm comm, int maxindex, int maxedges, int indx[],
    int edges[]))
MINIMPI_FUNCTION(int, Graph_map, (MPI_Comm comm, int nnodes, const int indx[], const int edges[],
    int* newrank))
MINIMPI_FUNCTION(int, Graph_neighbors, (MPI_Comm comm, int rank, int maxneighbors, int neighbors[]))
MINIMPI_FUNCTION(int, Graph_neighbors_count, (MPI_Comm comm, int rank, int* nneighbors))
MINIMPI_FUNCTION(int, Graphdims_get, (MPI_Comm comm, int* nnodes, int* nedges))
MINIMPI_FUNCTION(int, Ineighbor_allgather, (const void* sendbuf, int sendcount,
    MPI_Datatype sendtype, void* recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm,
    MPI_Request* request))
MINIMPI_FUNCTION(int, Ineighbor_allgather_c, (const void* sendbuf, MPI_Count sendcount,
    MPI_Datatype sendtype, void* recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm,
    MPI_Request* request))
MINIMPI_FUNCTION(int, Ineighbor_allgatherv, (const void* sendbuf, int sendcount,
    MPI_Datatype sendtype, void* recvbuf, const int recvcounts[], const int displs[],
    MPI_Datatype recvtype, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Ineighbor_allgatherv_c, (const void* sendbuf, MPI_Count sendcount,
    MPI_Datatype sendtype, void* recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[],
    MPI_Datatype recvtype, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Ineighbor_alltoall, (const void* sendbuf, int sendcount,
    MPI_Datatype sendtype, void* recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm,
    MPI_Request* request))
MINIMPI_FUNCTION(int, Ineighbor_alltoall_c, (const void* sendbuf, MPI_Count sendcount,
    MPI_Datatype sendtype, void* recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm,
    MPI_Request* request))
MINIMPI_FUNCTION(int, Ineighbor_alltoallv, (const void* sendbuf, const int sendcounts[],
    const int sdispls[], MPI_Datatype sendtype, void* recvbuf, const int recvcounts[],
    const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Ineighbor_alltoallv_c, (const void* sendbuf, const MPI_Count sendcounts[],
    const MPI_Aint sdispls[], MPI_Datatype sendtype, void* recvbuf, const MPI_Count recvcounts[],
    const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Ineighbor_alltoallw, (const void* sendbuf, const int sendcounts[],
    const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void* recvbuf, const int recvcounts[],
    const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Ineighbor_alltoallw_c, (const void* sendbuf, const MPI_Count sendcounts[],
    const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void* recvbuf,
    const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[],
    MPI_Comm comm, MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_allgather, (const void* sendbuf, int sendcount,
    MPI_Datatype sendtype, void* recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_allgather_c, (const void* sendbuf, MPI_Count sendcount,
    MPI_Datatype sendtype, void* recvbuf, MPI_Count recvcount, MPI_Datatype recvtype,
    MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_allgather_init, (const void* sendbuf, int sendcount,
    MPI_Datatype sendtype, void* recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm,
    MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_allgather_init_c, (const void* sendbuf, MPI_Count sendcount,
    MPI_Datatype sendtype, void* recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm,
    MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_allgatherv, (const void* sendbuf, int sendcount,
    MPI_Datatype sendtype, void* recvbuf, const int recvcounts[], const int displs[],
    MPI_Datatype recvtype, MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_allgatherv_c, (const void* sendbuf, MPI_Count sendcount,
    MPI_Datatype sendtype, void* recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[],
    MPI_Datatype recvtype, MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_allgatherv_init, (const void* sendbuf, int sendcount,
    MPI_Datatype sendtype, void* recvbuf, const int recvcounts[], const int displs[],
    MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_allgatherv_init_c, (const void* sendbuf, MPI_Count sendcount,
    MPI_Datatype sendtype, void* recvbuf, const MPI_Count recvcounts[], const MPI_Aint displs[],
    MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_alltoall, (const void* sendbuf, int sendcount, MPI_Datatype sendtype,
    void* recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_alltoall_c, (const void* sendbuf, MPI_Count sendcount,
    MPI_Datatype sendtype, void* recvbuf, MPI_Count recvcount, MPI_Datatype recvtype,
    MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_alltoall_init, (const void* sendbuf, int sendcount,
    MPI_Datatype sendtype, void* recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm,
    MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_alltoall_init_c, (const void* sendbuf, MPI_Count sendcount,
    MPI_Datatype sendtype, void* recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm,
    MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_alltoallv, (const void* sendbuf, const int sendcounts[],
    const int sdispls[], MPI_Datatype sendtype, void* recvbuf, const int recvcounts[],
    const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_alltoallv_c, (const void* sendbuf, const MPI_Count sendcounts[],
    const MPI_Aint sdispls[], MPI_Datatype sendtype, void* recvbuf, const MPI_Count recvcounts[],
    const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_alltoallv_init, (const void* sendbuf, const int sendcounts[],
    const int sdispls[], MPI_Datatype sendtype, void* recvbuf, const int recvcounts[],
    const int rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_alltoallv_init_c, (const void* sendbuf, const MPI_Count sendcounts[],
    const MPI_Aint sdispls[], MPI_Datatype sendtype, void* recvbuf, const MPI_Count recvcounts[],
    const MPI_Aint rdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info,
    MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_alltoallw, (const void* sendbuf, const int sendcounts[],
    const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void* recvbuf, const int recvcounts[],
    const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_alltoallw_c, (const void* sendbuf, const MPI_Count sendcounts[],
    const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void* recvbuf,
    const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[],
    MPI_Comm comm))
MINIMPI_FUNCTION(int, Neighbor_alltoallw_init, (const void* sendbuf, const int sendcounts[],
    const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void* recvbuf, const int recvcounts[],
    const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info,
    MPI_Request* request))
MINIMPI_FUNCTION(int, Neighbor_alltoallw_init_c, (const void* sendbuf, const MPI_Count sendcounts[],
    const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void* recvbuf,
    const MPI_Count recvcounts[], const MPI_Aint rdispls[], const MPI_Datatype recvtypes[],
    MPI_Comm comm, MPI_Info info, MPI_Request* request))
MINIMPI_FUNCTION(int, Topo_test, (MPI_Comm comm, int* status))
/* clang-format on */
