// ranks: 1
// Padding, bounds, decoding, huge types, operators, and the errors of the datatype calls.
#include "check.h"

#include <complex.h>
#include <stddef.h>
#include <string.h>

static int has_bounds(MPI_Datatype type, MPI_Aint lb, MPI_Aint extent) {
    MPI_Aint actual_lb, actual_extent;
    MPI_Type_get_extent(type, &actual_lb, &actual_extent);
    return actual_lb == lb && actual_extent == extent;
}

static void check_structs(void) {
    struct Record {
        double weight;
        char mark;
    } from = {2.5, 'x'}, to = {0, 0};
    const int lengths[] = {1, 1};
    MPI_Aint places[] = {offsetof(struct Record, weight), offsetof(struct Record, mark)};
    const MPI_Datatype members[] = {MPI_DOUBLE, MPI_CHAR};
    MPI_Datatype record, absolute;
    MPI_Type_create_struct(2, lengths, places, members, &record);
    CHECK(has_bounds(record, 0, sizeof from));

    MPI_Get_address(&from.weight, &places[0]);
    places[1] = MPI_Aint_add(places[0], places[1]);
    CHECK(MPI_Aint_diff(places[1], places[0]) == offsetof(struct Record, mark));
    MPI_Type_create_struct(2, lengths, places, members, &absolute);
    MPI_Type_commit(&record);
    MPI_Type_commit(&absolute);
    MPI_Sendrecv(MPI_BOTTOM, 1, absolute, 0, 0, &to, 1, record, 0, 0, MPI_COMM_SELF,
                 MPI_STATUS_IGNORE);
    CHECK(to.weight == 2.5 && to.mark == 'x');
    MPI_Type_free(&record);
    MPI_Type_free(&absolute);
}

static void check_decoding(void) {
    MPI_Datatype backwards, outer, part;
    int counts[3], combiner, integers[2];
    MPI_Aint addresses[2];
    MPI_Type_create_resized(MPI_INT, 6, -9, &backwards);
    MPI_Type_create_hvector(1, 3, 100, backwards, &outer);
    MPI_Type_free(&backwards);
    CHECK(backwards == MPI_DATATYPE_NULL && has_bounds(outer, -12, 9));

    MPI_Type_get_envelope(outer, &counts[0], &counts[1], &counts[2], &combiner);
    CHECK(combiner == MPI_COMBINER_HVECTOR && counts[0] == 2 && counts[1] == 1 && counts[2] == 1);
    MPI_Type_get_contents(outer, 2, 1, 1, integers, addresses, &part);
    CHECK(integers[0] == 1 && integers[1] == 3 && addresses[0] == 100);
    MPI_Type_free(&outer);
    CHECK(has_bounds(part, 6, -9));
    MPI_Type_free(&part);
}

static void check_huge_vector(void) {
    MPI_Datatype huge;
    MPI_Count bytes;
    int narrow;
    MPI_Type_vector(1000000000, 1, 2, MPI_DOUBLE, &huge);
    MPI_Type_commit(&huge);
    MPI_Type_size_x(huge, &bytes);
    MPI_Type_size(huge, &narrow);
    CHECK(bytes == 8000000000 && narrow == MPI_UNDEFINED && has_bounds(huge, 0, 15999999992));
    MPI_Type_free(&huge);
}

// 37 values, so that both the vectorised part of a loop and its rest run.
#define CHECK_REDUCTION(T, type, op, left, right, result)                                          \
    do {                                                                                           \
        T in[37], inout[37];                                                                       \
        for (int i = 0; i < 37; ++i)                                                               \
            in[i] = (left), inout[i] = (right);                                                    \
        MPI_Reduce_local(in, inout, 37, type, op);                                                 \
        for (int i = 0; i < 37; ++i)                                                               \
            CHECK(inout[i] == (result));                                                           \
    } while (0)

#define CHECK_LOCATIONS(T, type)                                                                   \
    do {                                                                                           \
        struct {                                                                                   \
            T value;                                                                               \
            int index;                                                                             \
        } in[] = {{-1, 7}, {5, 1}, {9, 8}}, low[] = {{2, 3}, {5, 4}, {0, 2}}, high[3];             \
        memcpy(high, low, sizeof low);                                                             \
        MPI_Reduce_local(in, low, 3, type, MPI_MINLOC);                                            \
        MPI_Reduce_local(in, high, 3, type, MPI_MAXLOC);                                           \
        CHECK(low[0].value == -1 && low[0].index == 7 && low[1].index == 1 && low[2].index == 2);  \
        CHECK(high[2].value == 9 && high[0].index == 3 && high[1].index == 1);                     \
    } while (0)

static void subtract(void* in, void* inout, int* length, MPI_Datatype* type) {
    CHECK(*type == MPI_INT);
    for (int i = 0; i < *length; ++i)
        ((int*)inout)[i] = ((int*)in)[i] - ((int*)inout)[i];
}

static void check_operators(void) {
    CHECK_REDUCTION(int, MPI_INT, MPI_SUM, i, -50, i - 50);
    CHECK_REDUCTION(short, MPI_SHORT, MPI_PROD, (short)i, -3, -3 * i);
    CHECK_REDUCTION(signed char, MPI_SIGNED_CHAR, MPI_MIN, -1, 1, -1);
    if (ON_MINIMPI) // MPICH 4.0 gets this one wrong
        CHECK_REDUCTION(unsigned char, MPI_UNSIGNED_CHAR, MPI_MAX, 255, 1, 255);
    CHECK_REDUCTION(long, MPI_LONG, MPI_LXOR, 1L << 40, i, i == 0);
    CHECK_REDUCTION(unsigned, MPI_UNSIGNED, MPI_LAND, 2, i, i != 0);
    CHECK_REDUCTION(_Bool, MPI_C_BOOL, MPI_LOR, 0, i > 5, i > 5);
    CHECK_REDUCTION(char, MPI_BYTE, MPI_BXOR, 6, 3, 5);
    CHECK_REDUCTION(MPI_Aint, MPI_AINT, MPI_BOR, 6, 3, 7);
    if (ON_MINIMPI)
        CHECK_REDUCTION(MPI_Aint, MPI_AINT, MPI_LOR, 6, 0, 1);
    CHECK_REDUCTION(long long, MPI_LONG_LONG, MPI_BAND, 6, 3, 2);
    CHECK_REDUCTION(float, MPI_FLOAT, MPI_MAX, (float)i, 9, i > 9 ? i : 9);
    CHECK_REDUCTION(double, MPI_DOUBLE, MPI_SUM, i, 0.5, i + 0.5);
    CHECK_REDUCTION(long double, MPI_LONG_DOUBLE, MPI_PROD, i, 0.5, i / 2.0);
    CHECK_REDUCTION(double complex, MPI_C_DOUBLE_COMPLEX, MPI_PROD, 1 + 2 * I, 3 + I, 1 + 7 * I);
    CHECK_LOCATIONS(short, MPI_SHORT_INT);
    CHECK_LOCATIONS(int, MPI_2INT);
    CHECK_LOCATIONS(long, MPI_LONG_INT);
    CHECK_LOCATIONS(float, MPI_FLOAT_INT);
    CHECK_LOCATIONS(double, MPI_DOUBLE_INT);
    CHECK_LOCATIONS(long double, MPI_LONG_DOUBLE_INT);

    MPI_Op op;
    int commutative;
    MPI_Op_create(subtract, 0, &op);
    MPI_Op_commutative(op, &commutative);
    CHECK(!commutative);
    CHECK_REDUCTION(int, MPI_INT, op, 100, i, 100 - i);
    MPI_Op_free(&op);
    CHECK(op == MPI_OP_NULL);
}

static void check_errors(void) {
    MPI_Datatype type = MPI_INT;
    double values[2] = {1, 2};
    const int size = 4, start = 2, subsize = 3;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    CHECK(class_of(MPI_Type_free(&type)) == MPI_ERR_TYPE);
    CHECK(class_of(MPI_Type_contiguous(-1, MPI_INT, &type)) == MPI_ERR_COUNT);
    CHECK(class_of(MPI_Type_contiguous(1, MPI_DATATYPE_NULL, &type)) == MPI_ERR_TYPE);
    if (ON_MINIMPI)
        CHECK(class_of(MPI_Type_create_subarray(1, &size, &subsize, &start, MPI_ORDER_C, MPI_INT,
                                                &type)) == MPI_ERR_ARG);
    CHECK(class_of(MPI_Reduce_local(values, values + 1, 1, MPI_DOUBLE, MPI_BAND)) == MPI_ERR_OP);
    MPI_Type_contiguous(2, MPI_INT, &type);
    CHECK(class_of(MPI_Send(values, 1, type, 0, 0, MPI_COMM_SELF)) == MPI_ERR_TYPE);
    MPI_Type_free(&type);
}

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    check_structs();
    check_decoding();
    check_huge_vector();
    check_operators();
    check_errors();
    MPI_Finalize();
    return 0;
}
