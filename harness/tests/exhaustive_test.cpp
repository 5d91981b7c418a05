// --exhaustive: its reduction against brute force, and when it may say "exhausted".
#include "brute_force.hpp"
#include "explore/exploration.hpp"
#include "support.hpp"

namespace mpirepro::testing {
namespace {

// Messages are laid down in an order in which they can all be received. Wildcards, replies and a
// few swapped calls then open other orders, some of which deadlock.
std::vector<std::string> generate_scripts(Random& random) {
    const std::size_t ranks = 3 + random.below(2);
    std::vector<std::vector<std::string>> calls(ranks);
    std::vector<int> pending(ranks);
    const auto digit = [](std::uint64_t number) { return static_cast<char>('0' + number); };
    const auto add_wait = [&](std::size_t rank) {
        calls[rank].emplace_back(random.one_in(2) ? "w00" : "a00");
        --pending[rank];
    };
    const std::uint64_t messages = 3 + random.below(4);
    const std::uint64_t broadcast_at = random.below(3 * messages);
    const bool all_wild = !random.one_in(3);
    for (std::uint64_t message = 0; message < messages; ++message) {
        const std::size_t to = random.below(random.one_in(3) ? ranks : 2);
        const std::size_t from = (to + 1 + random.below(ranks - 1)) % ranks;
        const char tag = digit(random.one_in(3) ? 1 : 0);
        calls[from].push_back({random.one_in(5) ? 'y' : 's', digit(to), tag});
        const char receive = "rrpii"[random.below(5)];
        calls[to].push_back({receive, all_wild || random.one_in(2) ? '*' : digit(from),
                             random.one_in(5) ? '*' : tag});
        pending[to] += receive == 'i' ? 1 : 0;
        if (receive != 'i' && random.one_in(6)) {
            calls[to].emplace_back("e02");
            calls[from].emplace_back("r*2");
        }
        if (pending[to] > 0 && random.one_in(3))
            add_wait(to);
        for (std::size_t rank = 0; message == broadcast_at && rank < ranks; ++rank)
            calls[rank].emplace_back("b00");
    }
    std::vector<std::string> scripts;
    for (std::size_t rank = 0; rank < ranks; ++rank) {
        std::vector<std::string>& own = calls[rank];
        if (const std::size_t at = random.below(4 * own.size() + 1);
            at + 1 < own.size() && own[at][0] != 'i')
            std::swap(own[at], own[at + 1]);
        while (pending[rank] > 0)
            add_wait(rank);
        scripts.push_back(fmt::format("{}", fmt::join(own, "")));
    }
    return scripts;
}

void compare_with_brute_force(std::uint64_t first_seed, std::uint64_t programs) {
    const Sandbox sandbox;
    sandbox.compile("scripted.c", text_of(source_folder / "fixtures/scripted/scripted.c"));
    std::uint64_t deadlocking = 0;
    std::uint64_t branching = 0;
    for (std::uint64_t seed = first_seed; seed < first_seed + programs; ++seed) {
        Random random(seed);
        std::vector<std::string> command = generate_scripts(random);
        CAPTURE(seed, command);
        const BruteForce truth(command);
        const auto ranks = static_cast<int>(command.size());
        command.insert(command.begin(), "./scripted");
        Workers workers({.settings = {.command = command, .ranks = ranks, .timeout_seconds = 20},
                         .directory = sandbox.folder()},
                        1);
        const Exploration exploration = explore(workers, {.exhaustive = true});
        CAPTURE(exploration.reason, exploration.coverage->gap);
        if (truth.can_deadlock()) {
            ++deadlocking;
            REQUIRE(exploration.verdict == Verdict::fail);
            CHECK(exploration.failures.front().result.failures.front().signature.cause ==
                  HangCause::deadlock);
        } else {
            branching += truth.behaviours() > 1 ? 1 : 0;
            CHECK(exploration.exhausted());
            CHECK(exploration.coverage->behaviours == truth.behaviours());
        }
    }
    CHECK(deadlocking > programs / 10);
    CHECK(branching > programs / 10);
}

constexpr std::string_view polling_program = R"(
#include <assert.h>
#include <mpi.h>
int polls;
int main(int argc, char** argv) {
    int rank, value = 0, done = 0;
    MPI_Request request;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 1) {
        MPI_Send(&rank, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    } else {
        MPI_Irecv(&value, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &request);
        while (!done) {
            MPI_Test(&request, &done, MPI_STATUS_IGNORE);
            COUNT;
        }
    }
    MPI_Finalize();
}
)";

} // namespace

TEST_CASE("the exhaustive search agrees with brute force on generated programs") {
    compare_with_brute_force(700, 80); // in 724, two wildcards of one rank both wait in vain
}

TEST_CASE("the exhaustive search agrees with brute force on many programs", "[.long]") {
    compare_with_brute_force(0, 2'000);
}

TEST_CASE("the exhaustive search covers the collector's match orders, each once") {
    const Json result =
        Sandbox().run("mpirepro explore --json --exhaustive -n 4 -- " + sample("collector")).json();
    CHECK(result["verdict"] == "pass");
    CHECK(result["exhausted"] == true);
    CHECK(result["behaviours"] == 1680); // 9! / (3! 3! 3!)
    CHECK(result["schedules"] == 1680);
}

TEST_CASE("a search is not called exhausted when it only sampled") {
    const std::string command =
        GENERATE("--schedules 100 -n 4 -- " + sample("collector"),
                 "--schedules 20 -n 2 -- " + sample("thread_iprobe_recv-fixed"),
                 "--schedules 20 -n 3 -- " + sample("rma_flush_wrong_rank-fixed"));
    const Json result = Sandbox().run("mpirepro explore --json --exhaustive " + command).json();
    CHECK(result["verdict"] == "pass");
    CHECK(result["exhausted"] == false);
    CHECK(result["not_exhausted_because"].is_string());
}

TEST_CASE("a polling loop is exhausted only if its state repeats") {
    const Sandbox sandbox;
    const auto explore_with = [&](const std::string& count) {
        sandbox.compile("poll.c", polling_program, shell_word("-DCOUNT=" + count));
        return sandbox.run("mpirepro explore --json --exhaustive --schedules 60 -n 2 -- ./poll")
            .json();
    };
    CHECK(explore_with("")["exhausted"] == true);
    CHECK(explore_with("polls++")["exhausted"] == false);
    CHECK(explore_with("assert(++polls < 5)")["verdict"] == "fail");
}

} // namespace mpirepro::testing
