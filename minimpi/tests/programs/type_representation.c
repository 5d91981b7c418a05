// ranks: 1
// external32, the types that are picked by their properties, and names and attributes of types.
#include "check.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static void check_external(const void* value, size_t bytes, int count, MPI_Datatype type,
                           const char* expected, MPI_Aint length) {
    char packed[64], restored[64] = {0};
    MPI_Aint size, position = 0;
    MPI_Pack_external_size("external32", count, type, &size);
    MPI_Pack_external("external32", value, count, type, packed, sizeof packed, &position);
    CHECK(size == length && position == length && memcmp(packed, expected, length) == 0);
    position = 0;
    MPI_Unpack_external("external32", packed, length, &position, restored, count, type);
    CHECK(position == length && memcmp(restored, value, bytes) == 0);
}

static void external_representation(void) {
    static const struct Mixed {
        char letter;
        long number;
    } mixed[2] = {{'a', -2}, {'b', 258}};
    static const struct {
        short value;
        int index;
    } pair = {-3, 7};
    static const long double extended = -1.5L;
    check_external((float[]){1, -2}, 8, 1, MPI_C_FLOAT_COMPLEX, "\x3f\x80\0\0\xc0\0\0\0", 8);
    check_external(&(unsigned long){0x80000001}, 8, 1, MPI_UNSIGNED_LONG, "\x80\0\0\1", 4);
    check_external(L"\x20ac", sizeof(wchar_t), 1, MPI_WCHAR, "\x20\xac", 2);
    check_external(&pair, sizeof pair, 1, MPI_SHORT_INT, "\xff\xfd\0\0\0\7", 6);
    check_external(&extended, 10, 1, MPI_LONG_DOUBLE, "\xbf\xff\x80\0\0\0\0\0\0\0\0\0\0\0\0\0", 16);

    MPI_Datatype type;
    MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){offsetof(struct Mixed, number), 0},
                           (MPI_Datatype[]){MPI_LONG, MPI_CHAR}, &type);
    MPI_Type_commit(&type);
    check_external(mixed, sizeof mixed, 2, type, "\xff\xff\xff\xfe\x61\0\0\1\2\x62", 10);
    char packed[9];
    MPI_Aint position = 0;
    CHECK(class_of(MPI_Pack_external("external32", mixed, 2, type, packed, 9, &position)) ==
          MPI_ERR_TRUNCATE);
    CHECK(class_of(MPI_Pack_external_size("other", 1, type, &position)) ==
          MPI_ERR_UNSUPPORTED_DATAREP);
    MPI_Type_free(&type);
}

static int size_of(MPI_Datatype type) {
    int size;
    MPI_Type_size(type, &size);
    return size;
}

static void empty_parts_are_not_looked_at(void) {
    MPI_Datatype type;
    MPI_Aint low, extent;
    CHECK(MPI_Type_create_hindexed(2, (int[]){0, 1}, (MPI_Aint[]){INTPTR_MAX, 8}, MPI_INT, &type) ==
          MPI_SUCCESS);
    MPI_Type_get_extent(type, &low, &extent);
    CHECK(low == 8 && extent == 4);
    MPI_Type_free(&type);
    CHECK(MPI_Send(NULL, 0, MPI_DATATYPE_NULL, MPI_PROC_NULL, 0, MPI_COMM_SELF) == MPI_SUCCESS);
}

static void selected_types(void) {
    MPI_Datatype type, again;
    MPI_Type_create_f90_real(6, MPI_UNDEFINED, &type);
    CHECK(size_of(type) == 4);
    MPI_Type_create_f90_complex(6, 38, &type);
    CHECK(size_of(type) == 16);
    CHECK(class_of(MPI_Type_create_f90_real(99, 1, &type)) == MPI_ERR_ARG);
    MPI_Type_create_f90_integer(9, &type);
    MPI_Type_create_f90_integer(9, &again);
    CHECK(type == again && class_of(MPI_Type_free(&again)) == MPI_ERR_TYPE);
    int range, cell = 5, old;
    MPI_Type_get_contents(type, 1, 0, 0, &range, NULL, NULL);
    CHECK(range == 9);

    MPI_Win window;
    MPI_Win_create(&cell, sizeof cell, 1, MPI_INFO_NULL, MPI_COMM_SELF, &window);
    MPI_Win_lock_all(0, window);
    MPI_Accumulate(&range, 1, type, 0, 0, 1, type, MPI_SUM, window);
    MPI_Fetch_and_op(&range, &old, type, 0, 0, MPI_PROD, window);
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
    CHECK(old == 14 && cell == 126);

    MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &type);
    CHECK(type == MPI_REAL8);
    CHECK(class_of(MPI_Type_match_size(MPI_TYPECLASS_INTEGER, 3, &type)) == MPI_ERR_ARG);
    MPI_Type_get_value_index(MPI_DOUBLE, MPI_INT, &type);
    CHECK(type == MPI_DOUBLE_INT);
    MPI_Type_get_value_index(MPI_BYTE, MPI_FLOAT, &type);
    CHECK(type == MPI_DATATYPE_NULL);
}

static int count_deletion(MPI_Datatype type, int key, void* value, void* state) {
    (void)key, (void)state;
    *(int*)value += size_of(type);
    return MPI_SUCCESS;
}

static void names_and_attributes(void) {
    char name[MPI_MAX_OBJECT_NAME];
    int length, key, found, deleted = 0;
    void* value;
    MPI_Datatype copy;
    MPI_Type_get_name(MPI_CXX_LONG_DOUBLE_COMPLEX, name, &length);
    CHECK(strcmp(name, "MPI_CXX_LONG_DOUBLE_COMPLEX") == 0 && length == 27);
    MPI_Type_create_keyval(MPI_TYPE_DUP_FN, count_deletion, &key, NULL);
    MPI_Type_set_attr(MPI_INT, key, &deleted);
    MPI_Type_dup(MPI_INT, &copy);
    MPI_Type_get_name(copy, name, &length);
    CHECK(length == 0);
    MPI_Type_set_name(copy, "cell");
    MPI_Type_get_name(copy, name, &length);
    CHECK(strcmp(name, "cell") == 0);
    MPI_Type_get_attr(copy, key, &value, &found);
    CHECK(found && value == &deleted);
    MPI_Type_free(&copy);
    CHECK(deleted == 4);
    MPI_Type_delete_attr(MPI_INT, key);
    MPI_Type_get_attr(MPI_INT, key, &value, &found);
    CHECK(deleted == 8 && !found);
    MPI_Type_free_keyval(&key);
}

int main(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    external_representation();
    empty_parts_are_not_looked_at();
    selected_types();
    names_and_attributes();
    return MPI_Finalize();
}
