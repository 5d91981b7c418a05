// ranks: 1 3
// Room in attached buffers, and the flushes that wait for it.
#include "check.h"

#include <string.h>

// Too long to leave before it is received.
enum { LONG = 100000, ROOM = LONG + MPI_BSEND_OVERHEAD };

static char out[LONG], in[LONG], room[2][ROOM];
static int rank, size;
static MPI_Comm comm;

static int send_to_self(int tag) {
    memset(out, tag, LONG);
    const int code = MPI_Bsend(out, LONG, MPI_CHAR, rank, tag, comm);
    memset(out, 0, LONG);
    return class_of(code);
}

static void receive_from_self(int tag) {
    MPI_Recv(in, LONG, MPI_CHAR, rank, tag, comm, MPI_STATUS_IGNORE);
    CHECK(in[0] == tag && in[LONG - 1] == tag);
}

static void room_returns_with_the_receive(void) {
    void* address;
    int bytes;
    MPI_Buffer_attach(room[0], ROOM);
    CHECK(send_to_self(1) == MPI_SUCCESS);
    CHECK(send_to_self(2) == MPI_ERR_BUFFER);

    MPI_Comm_attach_buffer(comm, room[1], ROOM);
    CHECK(class_of(MPI_Comm_attach_buffer(comm, room[1], ROOM)) == MPI_ERR_BUFFER);
    CHECK(send_to_self(3) == MPI_SUCCESS);
    receive_from_self(3);
    MPI_Comm_flush_buffer(comm);
    MPI_Comm_detach_buffer(comm, &address, &bytes);
    CHECK(address == room[1] && bytes == ROOM);

    receive_from_self(1);
    MPI_Buffer_flush();
    CHECK(send_to_self(4) == MPI_SUCCESS);
    receive_from_self(4);
    MPI_Buffer_detach(&address, &bytes);
    CHECK(address == room[0] && bytes == ROOM);
}

static void flush_waits_only_for_earlier_messages(void) {
    MPI_Request flush;
    int done, bytes;
    void* address;
    MPI_Comm_attach_buffer(comm, MPI_BUFFER_AUTOMATIC, 0);
    CHECK(send_to_self(1) == MPI_SUCCESS);
    MPI_Comm_iflush_buffer(comm, &flush);
    CHECK(send_to_self(2) == MPI_SUCCESS);
    MPI_Test(&flush, &done, MPI_STATUS_IGNORE);
    CHECK(!done);
    receive_from_self(1);
    MPI_Wait(&flush, MPI_STATUS_IGNORE);
    receive_from_self(2);
    MPI_Comm_detach_buffer(comm, &address, &bytes);
    CHECK(address == MPI_BUFFER_AUTOMATIC);
}

static void message_outlives_its_communicator(void) {
    MPI_Request receive;
    MPI_Comm_attach_buffer(comm, room[1], ROOM);
    MPI_Irecv(in, LONG, MPI_CHAR, (rank + size - 1) % size, 0, comm, &receive);
    memset(out, 9, LONG);
    MPI_Bsend(out, LONG, MPI_CHAR, (rank + 1) % size, 0, comm);
    MPI_Comm_free(&comm);
    MPI_Wait(&receive, MPI_STATUS_IGNORE);
    CHECK(in[LONG - 1] == 9);
}

int main(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    room_returns_with_the_receive();
    flush_waits_only_for_earlier_messages();
    message_outlives_its_communicator();
    return MPI_Finalize();
}
