// The core on which one worker's job runs. All of this only saves time or makes addresses repeat,
// so a refusal is no error.
#pragma once

#include <sched.h>

namespace mpirepro {

class WorkerCore {
public:
    explicit WorkerCore(int worker);

    // In the child, before it executes the program.
    void settle_job() const;

    // Keeps the calling thread on the core while it waits for the job. Woken elsewhere, it would
    // have to take its turn behind another worker's job.
    class Visit {
    public:
        explicit Visit(const WorkerCore& core);
        ~Visit();
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;

    private:
        const cpu_set_t& allowed_;
    };

private:
    cpu_set_t allowed_{};
    cpu_set_t chosen_{};
};

} // namespace mpirepro
