// ranks: 1 3
// What a program attaches to MPI's objects: attributes, names, hints, and errors of its own.
#include "check.h"

#include <stdint.h>
#include <string.h>

#define VALUE(number) ((void*)(intptr_t)(number))

static char deleted[16];
static int refusal = MPI_SUCCESS, raised;

static int note_deletion(MPI_Comm comm, int key, void* value, void* state) {
    (void)key, (void)state;
    if (refusal == MPI_SUCCESS)
        deleted[strlen(deleted)] = (char)(intptr_t)value;
    MPI_Barrier(comm);
    return refusal;
}

static int copy_next_letter(MPI_Comm comm, int key, void* state, void* value, void* copy,
                            int* keeps) {
    (void)comm, (void)key;
    *(void**)copy = (char*)value + 1;
    *keeps = 1;
    return *(int*)state;
}

static intptr_t attribute(MPI_Comm comm, int key) {
    void* value = NULL;
    int found = -1;
    CHECK(MPI_Comm_get_attr(comm, key, &value, &found) == MPI_SUCCESS);
    return found ? (intptr_t)value : 0;
}

static void attributes(void) {
    int counting, same, dropped, foreign;
    MPI_Comm comm, copy;
    MPI_Request request;
    MPI_Comm_create_keyval(copy_next_letter, note_deletion, &counting, &refusal);
    MPI_Keyval_create(MPI_DUP_FN, note_deletion, &same, NULL);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &dropped, NULL);
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Comm_set_attr(comm, counting, VALUE('x'));
    MPI_Comm_set_attr(comm, counting, VALUE('a'));
    MPI_Attr_put(comm, same, VALUE('s'));
    MPI_Comm_set_attr(comm, dropped, VALUE('d'));

    MPI_Comm_idup(comm, &copy, &request);
    MPI_Attr_delete(comm, same);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(attribute(copy, counting) == 'b' && attribute(copy, same) == 's');
    CHECK(attribute(copy, dropped) == 0 && attribute(comm, same) == 0);
    MPI_Comm_delete_attr(copy, same);
    MPI_Comm_free(&copy);

    refusal = MPI_ERR_OTHER;
    CHECK(MPI_Comm_dup(comm, &copy) != MPI_SUCCESS && copy == MPI_COMM_NULL);
    CHECK(MPI_Comm_delete_attr(comm, counting) != MPI_SUCCESS && attribute(comm, counting) == 'a');
    refusal = MPI_SUCCESS;
    MPI_Comm_free_keyval(&counting);
    MPI_Comm_free(&comm);
    CHECK(counting == MPI_KEYVAL_INVALID && strcmp(deleted, "xssba") == 0);

    MPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, MPI_TYPE_NULL_DELETE_FN, &foreign, NULL);
    CHECK(class_of(MPI_Comm_set_attr(MPI_COMM_WORLD, foreign, NULL)) == MPI_ERR_KEYVAL);
    CHECK(class_of(MPI_Comm_set_attr(MPI_COMM_WORLD, MPI_TAG_UB, NULL)) == MPI_ERR_KEYVAL);
    CHECK(*(int*)attribute(MPI_COMM_WORLD, MPI_TAG_UB) >= 32767);
    CHECK(*(int*)attribute(MPI_COMM_WORLD, MPI_APPNUM) == 0);
}

static void delete_at_finalize(const char* letters) {
    for (; *letters; letters++) {
        int key;
        MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, note_deletion, &key, NULL);
        MPI_Comm_set_attr(MPI_COMM_SELF, key, VALUE(*letters));
        MPI_Comm_free_keyval(&key);
    }
}

static int has_hint(MPI_Info info, const char* key, const char* expected) {
    char value[MPI_MAX_INFO_VAL];
    int room = sizeof value, found;
    MPI_Info_get_string(info, key, &room, value, &found);
    return found && strcmp(value, expected) == 0 && room == (int)strlen(value) + 1;
}

// Legal before MPI_Init.
static MPI_Info make_hints(void) {
    MPI_Info first, copy;
    char text[MPI_MAX_INFO_KEY];
    int count, found, room = 3;
    MPI_Info_create(&first);
    MPI_Info_set(first, "gone", "1");
    MPI_Info_set(first, "colour", "red");
    MPI_Info_set(first, "mpi_assert_no_any_tag", "true");
    MPI_Info_set(first, "colour", "green");
    MPI_Info_dup(first, &copy);
    MPI_Info_delete(copy, "gone");
    CHECK(has_hint(first, "gone", "1") && !has_hint(copy, "gone", "1"));
    MPI_Info_get_nkeys(copy, &count);
    MPI_Info_get_nthkey(copy, 0, text);
    CHECK(count == 2 && strcmp(text, "colour") == 0);
    MPI_Info_get_string(copy, "colour", &room, text, &found);
    CHECK(found && room == 6 && strcmp(text, "gr") == 0);
    // MPICH fails where the standard truncates.
    MPI_Info_get(copy, "colour", ON_MINIMPI ? 3 : 5, text, &found);
    CHECK(strcmp(text, ON_MINIMPI ? "gre" : "green") == 0);
    MPI_Info_free(&first);
    return copy;
}

static void hints_and_names(MPI_Info info) {
    MPI_Comm comm;
    MPI_Info used;
    char name[MPI_MAX_OBJECT_NAME], size[8], *words[] = {"program", "a", "b"};
    int length;
    MPI_Comm_dup_with_info(MPI_COMM_WORLD, info, &comm);
    MPI_Comm_get_info(comm, &used);
    CHECK(has_hint(used, "mpi_assert_no_any_tag", "true") && !has_hint(used, "colour", "green"));
    MPI_Info_free(&used);
    MPI_Comm_set_name(comm, " halo  ");
    MPI_Comm_get_name(comm, name, &length);
    CHECK(!ON_MINIMPI || (length == 5 && strcmp(name, " halo") == 0));
    MPI_Comm_get_name(MPI_COMM_WORLD, name, &length);
    CHECK(strcmp(name, "MPI_COMM_WORLD") == 0);
    CHECK(MPI_Comm_fromint(MPI_Comm_toint(comm)) == comm &&
          MPI_Comm_toint(MPI_COMM_WORLD) == 0x101);
    MPI_Comm_size(comm, &length);
    MPI_Comm_free(&comm);

    snprintf(size, sizeof size, "%d", length);
    MPI_Info_create_env(3, words, &used);
    CHECK(!ON_MINIMPI ||
          (has_hint(used, "argv", "a b") && has_hint(MPI_INFO_ENV, "maxprocs", size)));
    MPI_Info_free(&used);

    void* memory;
    MPI_Info_set(info, "mpi_minimum_memory_alignment", "4096");
    MPI_Alloc_mem(10, info, &memory);
    CHECK((uintptr_t)memory % 4096 == 0 && MPI_Free_mem(memory) == MPI_SUCCESS);
    CHECK(!ON_MINIMPI || MPI_Free_mem(memory) == MPI_ERR_BASE);
    MPI_Info_free(&info);
}

static void note_error(MPI_Comm* comm, int* code, ...) {
    raised = *comm == MPI_COMM_WORLD ? *code : -1;
}

static void added_errors(void) {
    int error_class, code, length;
    char text[MPI_MAX_ERROR_STRING];
    MPI_Errhandler handler;
    MPI_Add_error_class(&error_class);
    MPI_Add_error_code(error_class, &code);
    MPI_Add_error_string(code, "out of tea");
    MPI_Error_string(code, text, &length);
    CHECK(class_of(code) == error_class && strcmp(text, "out of tea") == 0);
    CHECK(*(int*)attribute(MPI_COMM_WORLD, MPI_LASTUSEDCODE) >= error_class);
    MPI_Comm_create_errhandler(note_error, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Errhandler_free(&handler);
    CHECK(MPI_Comm_call_errhandler(MPI_COMM_WORLD, code) == MPI_SUCCESS && raised == code);
    CHECK(MPI_Remove_error_class(error_class) != MPI_SUCCESS && raised == code);
    CHECK(MPI_Remove_error_string(code) == MPI_SUCCESS &&
          MPI_Remove_error_code(code) == MPI_SUCCESS);
    CHECK(MPI_Remove_error_class(error_class) == MPI_SUCCESS);
}

int main(void) {
    const MPI_Info info = make_hints();
    MPI_Init(NULL, NULL);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    // An error outside any communicator is the world's, until MPI_COMM_SELF gets a handler.
    CHECK(class_of(MPI_Info_delete(info, "absent")) == MPI_ERR_INFO_NOKEY);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    attributes();
    hints_and_names(info);
    added_errors();
    memset(deleted, 0, sizeof deleted);
    delete_at_finalize("abc");
    MPI_Finalize();
    CHECK(strcmp(deleted, "cba") == 0);
}
