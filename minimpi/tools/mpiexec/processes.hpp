// Starts and ends the processes of a job.
#pragma once

#include "tools/mpiexec/command_line.hpp"

#include <csignal>
#include <sys/resource.h>
#include <sys/types.h>

namespace minimpi::launcher {

// Returns the result of a system call, or throws a LaunchError that names `action` and errno.
int checked(int result, const char* action);

// Both ends close on exec.
struct Pipe {
    Pipe();
    int read_end;
    int write_end;
};

// What the launcher changes for itself, and gives back to each rank.
struct Inheritance {
    sigset_t blocked_signals;
    rlimit descriptor_limit;
};

struct RankProcess {
    pid_t pid;
    int output; // non-blocking pipes
    int errors;
};

// Forks a child that gets `death_signal` when this process ends.
pid_t fork_dependent(int death_signal);

RankProcess start_rank(const Program& program, int rank, const Inheritance& inheritance);

// Kills and reaps everything below this process, which must be a subreaper.
void kill_descendants();

} // namespace minimpi::launcher
