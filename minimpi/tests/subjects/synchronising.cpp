// Three ranks under hooks that make every collective synchronise. They are forks of one process,
// as under the scheduler.
#include "control/hooks.hpp"
#include "control/job.hpp"
#include "tests/programs/check.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <dlfcn.h>
#include <string>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace minimpi::control;

namespace {

struct Board {
    struct Entry {
        std::uint64_t context;
        std::int32_t key;
        std::int64_t sum;
    };
    std::atomic<bool> locked;
    std::atomic<bool> shielded;
    std::atomic<bool> root_awaits_last;
    std::atomic<bool> root_left;
    int used;
    Entry entries[100];
};

Board* board;
int rank, started, finished, offered;

std::int64_t add_to_board(std::uint64_t context, std::int32_t key, std::int64_t amount) {
    while (board->locked.exchange(true))
        usleep(50);
    auto* const end = board->entries + board->used;
    auto* const entry = std::find_if(board->entries, end, [&](const Board::Entry& other) {
        return other.context == context && other.key == key;
    });
    if (entry == end)
        board->entries[board->used++] = {context, key, 0};
    const std::int64_t sum = entry->sum += amount;
    board->locked = false;
    return sum;
}

Label choose(const Choice& choice) {
    if (choice.kind != ChoiceKind::collective_synchronises)
        return choice.options[0];
    CHECK(choice.options[0] == no);
    ++offered;
    return yes;
}

bool sleep_until_rung(const std::uint32_t* doorbell, std::uint32_t seen, Patience patience) {
    while (patience == Patience::until_rung && __atomic_load_n(doorbell, __ATOMIC_SEQ_CST) == seen)
        usleep(100);
    return patience == Patience::until_quiet;
}

// The misuse checks expect to run one at a time.
void shield(int change) {
    static int depth = 0;
    while (depth == 0 && board->shielded.exchange(true))
        usleep(50);
    depth += change;
    if (depth == 0)
        board->shielded = false;
}

void* map_shared(std::size_t bytes) {
    return mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE,
                -1, 0);
}

void* const checks_memory = map_shared(shared_bytes);

const Hooks hooks{
    .version = hooks_version,
    .enter = [](const char*, const void*) {},
    .leave = [] {},
    .start = [](const Operation&) -> Token { return ++started; },
    .match = [](Token, Token) {},
    .finish = [](Token) { ++finished; },
    .choose = choose,
    .poll_failed = [] {},
    .awaits =
        [](Token operation, std::int32_t peer) {
            if (rank == 0 && peer == 2 && operation != no_token)
                board->root_awaits_last = true;
        },
    .sleep = sleep_until_rung,
    .wake = [](std::int32_t) {},
    .add_to_board = add_to_board,
    .end_job = [](Ending, int, const char* message) { check_failed(message, __FILE__, __LINE__); },
    .misuse = [](const Misuse& misuse) { std::puts(misuse.message); },
    .shared_memory = [] { return checks_memory; },
    .shield = shield,
    .expect_finalize = [](const Call&) {},
    .watch_accesses = [](AccessWatcher) {},
};

void test_root_waits_for_last_rank() {
    int value = rank;
    if (rank == 2) {
        while (!board->root_awaits_last)
            CHECK(!board->root_left);
        CHECK(!board->root_left);
    }
    MPI_Bcast(&value, 1, MPI_INT, 0, MPI_COMM_WORLD);
    board->root_left = true;
    CHECK(value == 0 && started == 1 && offered == 1);
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    CHECK(started == 2 && offered == 1);
}

// Only rank 0 has started the first when the second must complete.
void test_persistent_in_any_order(MPI_Comm comm) {
    MPI_Request requests[2];
    for (MPI_Request& request : requests)
        MPI_Bcast_init(nullptr, 0, MPI_INT, 0, comm, MPI_INFO_NULL, &request);
    if (rank == 0)
        MPI_Start(&requests[0]);
    MPI_Start(&requests[1]);
    MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank != 0)
        MPI_Start(&requests[0]);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    for (MPI_Request& request : requests)
        MPI_Request_free(&request);
}

bool board_is_clear() {
    return std::all_of(board->entries, board->entries + board->used,
                       [](const Board::Entry& entry) { return entry.sum == 0; });
}

} // namespace

int main(int argc, char** argv) {
    constexpr int ranks = 3;
    board = static_cast<Board*>(map_shared(sizeof(Board)));
    setenv(minimpi::job::size_variable, std::to_string(ranks).c_str(), 1);
    setenv(minimpi::job::segment_variable, std::to_string(memfd_create("segment", 0)).c_str(), 1);
    while (rank < ranks && fork() != 0)
        ++rank;
    if (rank == ranks) {
        for (int status = 0; wait(&status) > 0;)
            CHECK(status == 0);
        return board->used > 0 && board_is_clear() ? 0 : 1;
    }
    setenv(minimpi::job::rank_variable, std::to_string(rank).c_str(), 1);
    CHECK(reinterpret_cast<Attach>(dlsym(RTLD_DEFAULT, attach_symbol))(&hooks));
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    test_root_waits_for_last_rank();
    MPI_Group group;
    MPI_Comm comm;
    MPI_Comm_group(MPI_COMM_WORLD, &group);
    MPI_Comm_create_group(MPI_COMM_WORLD, group, 0, &comm);
    CHECK(started == 3);
    test_persistent_in_any_order(comm);
    MPI_Comm_free(&comm);
    MPI_Finalize();
    CHECK(started == 8 && finished == started);
}
