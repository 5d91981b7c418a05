// Runs one job under the scheduler, again and again, on one core.
#pragma once

#include "process/fork_server.hpp"
#include "process/misuse_reader.hpp"
#include "process/run.hpp"

namespace mpirepro {

class Runner {
public:
    // Workers with different numbers use different cores.
    explicit Runner(Job job, int worker = 0);

    // Throws CannotTell if the program does not come under control.
    RunResult run(const RunRequest& request);

    // After an inspected run: opens gdb on that thread, stopped at its failure.
    void debug(ThreadId thread, int gdb_output);

    const Job& job() const { return job_; }
    const Workspace& workspace() const { return *workspace_; }

private:
    void carry_out(const RunRequest& request);
    RunResult attempt(const RunRequest& request);

    Job job_;
    int worker_;
    Scratch scratch_;
    OutputFiles files_;
    std::optional<Workspace> workspace_; // made by the first run, which reports any obstacle
    std::optional<ForkServer> server_;
    MisuseReader misuses_;
    bool ranks_are_kept_ = false;
};

} // namespace mpirepro
