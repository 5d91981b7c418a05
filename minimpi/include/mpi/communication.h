/* Constants of communicators, groups and messages. */
#ifndef MINIMPI_MPI_COMMUNICATION_H
#define MINIMPI_MPI_COMMUNICATION_H

typedef int MPI_Grequest_cancel_function(void* extra_state, int complete);
typedef int MPI_Grequest_free_function(void* extra_state);
typedef int MPI_Grequest_query_function(void* extra_state, MPI_Status* status);

/* Predefined handles. */
#define MPI_COMM_NULL ((MPI_Comm)0x100)
#define MPI_COMM_SELF ((MPI_Comm)0x102)
#define MPI_COMM_WORLD ((MPI_Comm)0x101)
#define MPI_GROUP_EMPTY ((MPI_Group)0x109)
#define MPI_GROUP_NULL ((MPI_Group)0x108)
#define MPI_MESSAGE_NO_PROC ((MPI_Message)0x129)
#define MPI_MESSAGE_NULL ((MPI_Message)0x128)
#define MPI_REQUEST_NULL ((MPI_Request)0x180)

/* Special ranks and tags. */
#define MPI_ANY_SOURCE (-1)
#define MPI_ANY_TAG (-2)
#define MPI_PROC_NULL (-3)
#define MPI_ROOT (-4)
#define MPI_UNDEFINED (-32766)

/* Special buffers. */
#define MPI_BOTTOM ((void*)0)
#define MPI_BSEND_OVERHEAD 512
#define MPI_BUFFER_AUTOMATIC ((void*)2)
#define MPI_IN_PLACE ((void*)1)

/* Results that the caller does not want. */
#define MPI_ERRCODES_IGNORE ((int*)0)
#define MPI_STATUSES_IGNORE ((MPI_Status*)0)
#define MPI_STATUS_IGNORE ((MPI_Status*)0)

/* Results of comparisons. */
#define MPI_CONGRUENT 202
#define MPI_IDENT 201
#define MPI_SIMILAR 203
#define MPI_UNEQUAL 204

/* For MPI_Comm_split_type. */
#define MPI_COMM_TYPE_HW_GUIDED 223
#define MPI_COMM_TYPE_HW_UNGUIDED 222
#define MPI_COMM_TYPE_RESOURCE_GUIDED 224
#define MPI_COMM_TYPE_SHARED 221

/* Topologies. */
#define MPI_CART 211
#define MPI_DIST_GRAPH 213
#define MPI_GRAPH 212
#define MPI_UNWEIGHTED ((int*)10)
#define MPI_WEIGHTS_EMPTY ((int*)11)

#endif
