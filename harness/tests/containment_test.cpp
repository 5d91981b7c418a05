// The harness leaves nothing behind however it ends, and needs nothing that containers refuse.
#include "subjects.hpp"

#include <csignal>
#include <sys/prctl.h>
#include <thread>
#include <unistd.h>

namespace mpirepro::testing {
namespace {

using namespace std::chrono_literals;

template <typename Condition>
bool comes_true(const Condition& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(1ms);
    }
    return true;
}

// A command as a terminal's foreground job, with core files allowed. This process adopts whatever
// it orphans, so any process that it leaves shows as a child.
class ForegroundJob {
public:
    explicit ForegroundJob(const std::string& command) {
        std::filesystem::create_directory(sandbox_.folder() / "tmp");
        const std::string script = fmt::format(
            R"(cd {} && ulimit -c $(ulimit -Hc) && export TMPDIR="$PWD/tmp" STARTED="$PWD/started" &&
               PATH={}:$PATH && mkdir work && cd work && exec {} </dev/null >../output 2>&1)",
            shell_word(sandbox_.folder()), shell_word(build_folder / "bin"), command);
        REQUIRE(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
        id_ = fork();
        REQUIRE(id_ >= 0);
        if (id_ == 0) {
            setpgid(0, 0);
            std::signal(SIGINT, SIG_DFL);
            execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
            _exit(127);
        }
        setpgid(id_, id_);
        REQUIRE(comes_true([&] { return has_made("output"); }));
    }
    ForegroundJob(const ForegroundJob&) = delete;
    ~ForegroundJob() { prctl(PR_SET_CHILD_SUBREAPER, 0); }

    bool has_made(const char* file) const {
        return std::filesystem::exists(sandbox_.folder() / file);
    }

    // Ctrl-C reaches the whole group.
    void send(int signal) const { kill(signal == SIGINT ? -id_ : id_, signal); }

    int wait() const {
        int status = 0;
        REQUIRE(waitpid(id_, &status, 0) == id_);
        return status;
    }

    void check_leaves_nothing() const {
        CHECK(comes_true([] { return waitpid(-1, nullptr, WNOHANG) < 0 && errno == ECHILD; }));
        const CommandResult left =
            sandbox_.run(fmt::format("find tmp -mindepth 1\n"
                                     "find . {}/repro -name core -o -name 'core.[0-9]*'\n"
                                     "find /dev/shm -name '*minimpi*' -o -name '*mpirepro*'",
                                     shell_word(source_folder)));
        CAPTURE(left);
        CHECK(left.out.empty());
    }

private:
    Sandbox sandbox_;
    pid_t id_ = 0;
};

void check_ends_cleanly(const ForegroundJob& job, int signal) {
    job.send(signal);
    const int status = job.wait();
    CAPTURE(signal, status);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == signal));
    job.check_leaves_nothing();
}

TEST_CASE("a signal at any moment of a run leaves nothing behind") {
    const int signal = GENERATE(SIGINT, SIGTERM, SIGKILL);
    const int delay_ms = GENERATE(0, 3, 6, 12, 25, 50, 100, 200);
    CAPTURE(delay_ms);
    // This case crashes ranks, and keeps a named segment in TMPDIR.
    std::string command = "mpirepro run --jobs 2";
    for (int repeat = 0; repeat < 100; ++repeat)
        command += " sm-stale-segment";
    const ForegroundJob job(command);
    std::this_thread::sleep_for(std::chrono::milliseconds(delay_ms));
    check_ends_cleanly(job, signal);
}

TEST_CASE("a harness that is killed while it starts the program leaves nothing behind") {
    const std::string kills = fmt::format("for try in $(seq 100); do\n"
                                          "    mpirepro explore -n 2 --jobs 2 -- {} &\n"
                                          "    sleep 0.0$((try % 3))$((try % 10))\n"
                                          "    kill -KILL $!; wait\n"
                                          "done",
                                          sample("collector"));
    const ForegroundJob job("sh -c " + shell_word(kills));
    CHECK(job.wait() == 0);
    job.check_leaves_nothing();
}

TEST_CASE("a signal ends a rank that never calls the scheduler") {
    const ForegroundJob job(explore_failing("compute_for_ever"));
    REQUIRE(comes_true([&] { return job.has_made("started"); }));
    check_ends_cleanly(job, GENERATE(SIGINT, SIGTERM, SIGKILL));
}

TEST_CASE("ranks that crash leave nothing behind and may write no core file") {
    const auto [way, status] =
        GENERATE(table<std::string, int>({{"handler_reraises", 1}, {"check_core_limit", 0}}));
    const ForegroundJob job(explore_failing(way));
    CHECK(job.wait() == W_EXITCODE(status, 0));
    job.check_leaves_nothing();
}

TEST_CASE("the cases run the same where personality or ptrace is refused") {
    const auto hashes_under = [](const std::string& wrapper) {
        const Json result =
            json_from(Sandbox(), wrapper + " mpirepro run --defect --no-shrink --json -j 1", 0);
        std::map<std::string, std::string> hashes;
        for (const Json& report : result.at("cases"))
            hashes[report.at("name")] = report.at("event_hash");
        return Json(hashes);
    };
    const Json usual = hashes_under("");
    REQUIRE_FALSE(usual.empty());
    CHECK(hashes_under(subject("refusing") + " personality") == usual);
    CHECK(hashes_under(subject("refusing") + " ptrace") == usual);
}

TEST_CASE("a schedule with long transfers replays where process_vm_readv is refused") {
    const Sandbox sandbox;
    sandbox.compile("long.c", R"(
        #include <assert.h>
        #include <mpi.h>
        enum { LENGTH = 1 << 20 };
        static char message[LENGTH], exposed[LENGTH];
        int main(void) {
            int rank;
            MPI_Win window;
            MPI_Init(0, 0);
            MPI_Comm_rank(MPI_COMM_WORLD, &rank);
            MPI_Win_create(exposed, LENGTH, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
            message[LENGTH - 1] = rank == 0 ? 7 : 0;
            MPI_Bcast(message, LENGTH, MPI_CHAR, 0, MPI_COMM_WORLD);
            MPI_Win_fence(0, window);
            if (rank == 1)
                MPI_Put(message, LENGTH, MPI_CHAR, 0, 0, LENGTH, MPI_CHAR, window);
            MPI_Win_fence(0, window);
            assert(exposed[LENGTH - 1] != 7);
            MPI_Win_free(&window);
            MPI_Finalize();
        })");
    const Json found = json_from(sandbox, "mpirepro explore --json -n 2 -- ./long", 1);
    const std::string replay = " mpirepro replay --json " + shell_word(found.at("schedule_file"));
    CHECK(json_from(sandbox, subject("refusing") + " ptrace" + replay, 1).at("event_hash") ==
          json_from(sandbox, replay, 1).at("event_hash"));
}

} // namespace
} // namespace mpirepro::testing
