/* Attribute keys, and the callbacks that copy and delete attributes. */
#ifndef MINIMPI_MPI_ATTRIBUTES_H
#define MINIMPI_MPI_ATTRIBUTES_H

typedef int MPI_Comm_copy_attr_function(MPI_Comm comm, int keyval, void* extra_state,
                                        void* attribute_val_in, void* attribute_val_out, int* flag);
typedef int MPI_Comm_delete_attr_function(MPI_Comm comm, int keyval, void* attribute_val,
                                          void* extra_state);
typedef int MPI_Copy_function(MPI_Comm comm, int keyval, void* extra_state, void* attribute_val_in,
                              void* attribute_val_out, int* flag);
typedef int MPI_Delete_function(MPI_Comm comm, int keyval, void* attribute_val, void* extra_state);
typedef int MPI_Type_copy_attr_function(MPI_Datatype datatype, int keyval, void* extra_state,
                                        void* attribute_val_in, void* attribute_val_out, int* flag);
typedef int MPI_Type_delete_attr_function(MPI_Datatype datatype, int keyval, void* attribute_val,
                                          void* extra_state);
typedef int MPI_Win_copy_attr_function(MPI_Win win, int keyval, void* extra_state,
                                       void* attribute_val_in, void* attribute_val_out, int* flag);
typedef int MPI_Win_delete_attr_function(MPI_Win win, int keyval, void* attribute_val,
                                         void* extra_state);

/* Predefined callbacks. */
#define MPI_COMM_DUP_FN ((MPI_Comm_copy_attr_function*)0x1)
#define MPI_COMM_NULL_COPY_FN ((MPI_Comm_copy_attr_function*)0x0)
#define MPI_COMM_NULL_DELETE_FN ((MPI_Comm_delete_attr_function*)0x0)
#define MPI_DUP_FN ((MPI_Copy_function*)0x1)
#define MPI_NULL_COPY_FN ((MPI_Copy_function*)0x0)
#define MPI_NULL_DELETE_FN ((MPI_Delete_function*)0x0)
#define MPI_TYPE_DUP_FN ((MPI_Type_copy_attr_function*)0x1)
#define MPI_TYPE_NULL_COPY_FN ((MPI_Type_copy_attr_function*)0x0)
#define MPI_TYPE_NULL_DELETE_FN ((MPI_Type_delete_attr_function*)0x0)
#define MPI_WIN_DUP_FN ((MPI_Win_copy_attr_function*)0x1)
#define MPI_WIN_NULL_COPY_FN ((MPI_Win_copy_attr_function*)0x0)
#define MPI_WIN_NULL_DELETE_FN ((MPI_Win_delete_attr_function*)0x0)

/* Keys of communicators. */
#define MPI_APPNUM 505
#define MPI_HOST 503
#define MPI_IO 502
#define MPI_KEYVAL_INVALID 0
#define MPI_LASTUSEDCODE 506
#define MPI_TAG_UB 501
#define MPI_UNIVERSE_SIZE 507
#define MPI_WTIME_IS_GLOBAL 504

/* Keys of windows. */
#define MPI_WIN_BASE 601
#define MPI_WIN_CREATE_FLAVOR 604
#define MPI_WIN_DISP_UNIT 602
#define MPI_WIN_MODEL 605
#define MPI_WIN_SIZE 603

#endif
