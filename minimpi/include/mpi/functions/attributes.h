/* Attributes and names: rows of the table in mpi/functions.h. */
/* clang-format off */
MINIMPI_FUNCTION(int, Attr_delete, (MPI_Comm comm, int keyval))
MINIMPI_FUNCTION(int, Attr_get, (MPI_Comm comm, int keyval, void* attribute_val, int* flag))
MINIMPI_FUNCTION(int, Attr_put, (MPI_Comm comm, int keyval, void* attribute_val))
MINIMPI_FUNCTION(int, Comm_create_keyval, (MPI_Comm_copy_attr_function* comm_copy_attr_fn,
    MPI_Comm_delete_attr_function* comm_delete_attr_fn, int* comm_keyval, void* extra_state))
MINIMPI_FUNCTION(int, Comm_delete_attr, (MPI_Comm comm, int comm_keyval))
MINIMPI_FUNCTION(int, Comm_free_keyval, (int* comm_keyval))
MINIMPI_FUNCTION(int, Comm_get_attr, (MPI_Comm comm, int comm_keyval, void* attribute_val,
    int* flag))
MINIMPI_FUNCTION(int, Comm_get_name, (MPI_Comm comm, char* comm_name, int* resultlen))
MINIMPI_FUNCTION(int, Comm_set_attr, (MPI_Comm comm, int comm_keyval, void* attribute_val))
MINIMPI_FUNCTION(int, Comm_set_name, (MPI_Comm comm, const char* comm_name))
MINIMPI_FUNCTION(int, Keyval_create, (MPI_Copy_function* copy_fn, MPI_Delete_function* delete_fn,
    int* keyval, void* extra_state))
MINIMPI_FUNCTION(int, Keyval_free, (int* keyval))
MINIMPI_FUNCTION(int, Type_create_keyval, (MPI_Type_copy_attr_function* type_copy_attr_fn,
    MPI_Type_delete_attr_function* type_delete_attr_fn, int* type_keyval, void* extra_state))
MINIMPI_FUNCTION(int, Type_delete_attr, (MPI_Datatype datatype, int type_keyval))
MINIMPI_FUNCTION(int, Type_free_keyval, (int* type_keyval))
MINIMPI_FUNCTION(int, Type_get_attr, (MPI_Datatype datatype, int type_keyval, void* attribute_val,
    int* flag))
MINIMPI_FUNCTION(int, Type_get_name, (MPI_Datatype datatype, char* type_name, int* resultlen))
MINIMPI_FUNCTION(int, Type_set_attr, (MPI_Datatype datatype, int type_keyval, void* attribute_val))
MINIMPI_FUNCTION(int, Type_set_name, (MPI_Datatype datatype, const char* type_name))
MINIMPI_FUNCTION(int, Win_create_keyval, (MPI_Win_copy_attr_function* win_copy_attr_fn,
    MPI_Win_delete_attr_function* win_delete_attr_fn, int* win_keyval, void* extra_state))
MINIMPI_FUNCTION(int, Win_delete_attr, (MPI_Win win, int win_keyval))
MINIMPI_FUNCTION(int, Win_free_keyval, (int* win_keyval))
MINIMPI_FUNCTION(int, Win_get_attr, (MPI_Win win, int win_keyval, void* attribute_val, int* flag))
MINIMPI_FUNCTION(int, Win_get_name, (MPI_Win win, char* win_name, int* resultlen))
MINIMPI_FUNCTION(int, Win_set_attr, (MPI_Win win, int win_keyval, void* attribute_val))
MINIMPI_FUNCTION(int, Win_set_name, (MPI_Win win, const char* win_name))
/* clang-format on */
