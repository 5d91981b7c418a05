// ranks: 2 3
// Long messages arrive intact by every route: in pieces, copied directly, and after the system has
// begun to refuse one direct copy or the other.
#include "check.h"
#include "refuse.h"

#include <stddef.h>
#include <string.h>

enum { bytes_max = 1100001, guard = 0x5a };
typedef enum { plain, unexpected, truncated, strided_send, strided_receive, manners } Manner;

static unsigned char memory[(2 * bytes_max) + 2];
static int rank, serial;

static unsigned char byte_at(size_t index) {
    return (unsigned char)(serial + index + (index / 251));
}

static MPI_Datatype bytes_with_stride(int stride) {
    MPI_Datatype type;
    MPI_Type_create_resized(MPI_BYTE, 0, stride, &type);
    MPI_Type_commit(&type);
    return type;
}

static void send_to(int receiver, int bytes, Manner manner) {
    const int stride = manner == strided_send ? 2 : 1;
    MPI_Datatype type = bytes_with_stride(stride);
    for (size_t i = 0; i < (size_t)bytes; ++i)
        memory[i * stride] = byte_at(i);
    MPI_Send(memory, bytes, type, receiver, serial, MPI_COMM_WORLD);
    memset(memory, 0, (size_t)bytes * stride); // the buffer is the program's again
    MPI_Type_free(&type);
}

static void receive_from(int sender, int bytes, Manner manner) {
    const int stride = manner == strided_receive ? 2 : 1;
    const int room = manner == truncated ? bytes - 5001 : bytes;
    MPI_Datatype type = bytes_with_stride(stride);
    unsigned char* const start = memory + 1;
    memset(memory, guard, ((size_t)bytes * stride) + 2);
    if (manner == unexpected)
        MPI_Probe(sender, serial, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    CHECK(MPI_Recv(start, room, type, sender, serial, MPI_COMM_WORLD, MPI_STATUS_IGNORE) ==
          (manner == truncated ? MPI_ERR_TRUNCATE : MPI_SUCCESS));
    for (size_t i = 0; i <= (size_t)bytes * stride; ++i)
        CHECK(start[i] ==
              (i % stride == 0 && i / stride < (size_t)room ? byte_at(i / stride) : guard));
    CHECK(memory[0] == guard);
    MPI_Type_free(&type);
}

static void pass_every_kind(int sender, int receiver) {
    const int sizes[] = {8193, 16384, 16385, 100003, bytes_max};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; ++i)
        for (Manner manner = plain; manner < manners; ++manner, ++serial) {
            // Bytes that are sent a second time may take another route.
            for (int time = 0; time < 2; ++time) {
                if (rank == sender)
                    send_to(receiver, sizes[i], manner);
                if (rank == receiver)
                    receive_from(sender, sizes[i], manner);
            }
        }
}

int main(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    pass_every_kind(0, 1);
    pass_every_kind(1, 0);
    if (rank == 0)
        CHECK(refuse(SYS_process_vm_writev));
    pass_every_kind(0, 1);
    if (rank == 1)
        CHECK(refuse(SYS_process_vm_readv));
    pass_every_kind(0, 1);
    pass_every_kind(1, 0);
    return MPI_Finalize();
}
