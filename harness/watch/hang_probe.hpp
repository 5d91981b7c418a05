// Samples a job that has reached its timeout, to tell whether it is stuck or still moving.
#pragma once

#include "watch/role.hpp"
#include "watch/thread_motion.hpp"

#include <chrono>
#include <map>
#include <set>

namespace mpirepro {

struct SampledThread {
    Role role;
    pid_t process = 0;
    std::string program;
    ThreadActivity activity = ThreadActivity::unseen;
    Stack place;
};

struct Sampling {
    std::vector<SampledThread> threads; // of each process, the first thread comes first
    bool processes_changed = false;
    int rounds = 0;
    double seconds = 0;
};

// Lives in the tracer's thread. It leaves breakpoints behind, so the job must end after it.
class HangProbe {
public:
    static constexpr std::chrono::milliseconds round_interval{100};

    HangProbe(pid_t keeper, double timeout_seconds);

    // Asks each thread to stop, unless enough is known. Then the result is false.
    bool start_round();
    void on_stop(pid_t thread);
    // Whether the trap was a breakpoint of ours. The thread then goes on as if there had been none.
    bool on_trap(pid_t thread);

    Sampling result() const;

private:
    struct Process {
        Role role;
        std::string program;
        std::unique_ptr<StackReader> reader;
    };
    struct Thread {
        pid_t process = 0;
        ThreadMotion motion;
        bool was_running = false;
        bool runs_program = false; // and is not merely a library's own thread
    };

    std::set<pid_t> processes_of_job();
    bool knows_enough() const;
    void set_breakpoint(pid_t thread, pid_t process, std::uint64_t address);

    pid_t keeper_;
    int rounds_wanted_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::map<pid_t, Process> processes_;
    std::set<pid_t> sampled_processes_;
    std::map<pid_t, Thread> threads_;
    std::set<pid_t> awaited_;
    // The code under each breakpoint that was ever set, by process and address.
    std::map<std::pair<pid_t, std::uint64_t>, std::string> displaced_code_;
    Sampling sampling_;
    int calls_while_awaiting_ = 0;
};

} // namespace mpirepro
