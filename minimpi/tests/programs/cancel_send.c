// ranks: 2
// A send that nobody has matched can be cancelled, and is then never received.
#include "check.h"

enum { message_tag, verdict_tag };

int main(void) {
    int rank, cancelled = 0, value = 11;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Request request;
    MPI_Status status;
    if (rank == 0) {
        MPI_Issend(&value, 1, MPI_INT, 1, message_tag, MPI_COMM_WORLD, &request);
        MPI_Cancel(&request);
        MPI_Wait(&request, &status);
        MPI_Test_cancelled(&status, &cancelled);
        CHECK(cancelled);
        MPI_Send(NULL, 0, MPI_INT, 1, verdict_tag, MPI_COMM_WORLD);
        value = 22;
        MPI_Send(&value, 1, MPI_INT, 1, message_tag, MPI_COMM_WORLD);
    } else {
        MPI_Recv(NULL, 0, MPI_INT, 0, verdict_tag, MPI_COMM_WORLD, &status);
        MPI_Recv(&value, 1, MPI_INT, 0, message_tag, MPI_COMM_WORLD, &status);
        CHECK(value == 22);
    }
    return MPI_Finalize();
}
