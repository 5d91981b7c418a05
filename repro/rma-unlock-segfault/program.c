// Rank 0 keeps a queue of packed 53-byte records in a window, and puts one into it under a lock.
// With an argument, it puts the same record as plain bytes.
#include <assert.h>
#include <mpi.h>
#include <stddef.h>
#include <string.h>

enum { OWNER = 0, SLOTS = 1024, SLOT = 7, PRICES = 5, SYMBOL_LENGTH = 13 };

struct __attribute__((packed)) Quote {
    double prices[PRICES];
    char symbol[SYMBOL_LENGTH];
};

// MPI would pad the struct to 56 bytes, so its extent has to be set.
static MPI_Datatype make_quote_type(void) {
    int lengths[] = {PRICES, SYMBOL_LENGTH};
    MPI_Aint offsets[] = {offsetof(struct Quote, prices), offsetof(struct Quote, symbol)};
    MPI_Datatype members[] = {MPI_DOUBLE, MPI_CHAR}, padded, packed;
    MPI_Type_create_struct(2, lengths, offsets, members, &padded);
    MPI_Type_create_resized(padded, 0, sizeof(struct Quote), &packed);
    MPI_Type_free(&padded);
    MPI_Type_commit(&packed);
    return packed;
}

static void put_quote(const struct Quote* quote, MPI_Datatype type, int count, MPI_Win queue) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, OWNER, 0, queue);
    MPI_Put(quote, count, type, OWNER, SLOT, count, type, queue);
    MPI_Win_unlock(OWNER, queue);
}

int main(int argc, char** argv) {
    static struct Quote slots[SLOTS];
    const struct Quote quote = {{10.5, 11.0, 10.25, 10.75, 10.5}, "ACME"};
    int rank;
    MPI_Win queue;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Datatype quote_type = make_quote_type();
    MPI_Win_create(slots, sizeof slots, sizeof(struct Quote), MPI_INFO_NULL, MPI_COMM_WORLD,
                   &queue);
    if (rank == OWNER && argc > 1)
        put_quote(&quote, MPI_BYTE, sizeof quote, queue);
    else if (rank == OWNER)
        put_quote(&quote, quote_type, 1, queue);
    MPI_Win_free(&queue);
    if (rank == OWNER)
        assert(slots[SLOT].prices[2] == quote.prices[2] &&
               strcmp(slots[SLOT].symbol, quote.symbol) == 0);
    MPI_Type_free(&quote_type);
    MPI_Finalize();
    return 0;
}
