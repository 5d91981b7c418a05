// Waits that something beyond the scheduler's queues can end are never called hangs.
#include "support.hpp"

namespace mpirepro::testing {

TEST_CASE("a wait that a timer's handler would end is unknown") {
    const Sandbox sandbox;
    sandbox.compile("alarmed.c", R"(
#include <mpi.h>
#include <semaphore.h>
#include <signal.h>
#include <unistd.h>
static sem_t rung;
static volatile sig_atomic_t has_rung;
static void ring(int signal) { has_rung = signal; sem_post(&rung); }
int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    sem_init(&rung, 0, 0);
    signal(SIGALRM, ring);
    alarm(30);
    while (argc > 1 && !has_rung) usleep(1000);
    sem_wait(&rung);
    MPI_Finalize();
})");
    for (const std::string argument : {"", "poll"}) {
        const Json result =
            sandbox.run("mpirepro explore --json -n 1 -- ./alarmed " + argument).json();
        CHECK(result["verdict"] == "unknown");
        CHECK(contains(result["reason"].dump(), "timer"));
    }
}

TEST_CASE("ranks can wake each other through a futex in a shared window") {
    const Sandbox sandbox;
    sandbox.compile("futex.c", R"(
#include <linux/futex.h>
#include <mpi.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int argc, char** argv) {
    int rank, unit;
    volatile int* word;
    MPI_Aint bytes;
    MPI_Win window;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Win_allocate_shared(sizeof(int), 1, MPI_INFO_NULL, MPI_COMM_WORLD, (void*)&word, &window);
    *word = 0;
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Win_shared_query(window, 0, &bytes, &unit, (void*)&word);
    while (rank == 0 && *word == 0) syscall(SYS_futex, word, FUTEX_WAIT, 0, 0);
    if (rank == 1) { *word = 1; syscall(SYS_futex, word, FUTEX_WAKE, 1); }
    MPI_Win_free(&window);
    MPI_Finalize();
})");
    CHECK(sandbox.run("mpirepro explore --json --schedules 30 -n 2 -- ./futex").json()["verdict"] ==
          "pass");
}

} // namespace mpirepro::testing
