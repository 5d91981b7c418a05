// The core on which one worker's job runs.
#include "process/worker_core.hpp"

#include "base/descriptor.hpp"

#include <algorithm>
#include <sys/personality.h>

namespace mpirepro {

// Counted from the core that we started on, so that several harnesses spread out.
WorkerCore::WorkerCore(int worker) {
    static const int first_core = std::max(sched_getcpu(), 0);
    checked(sched_getaffinity(0, sizeof allowed_, &allowed_), "read the processor mask");
    int skip = worker % CPU_COUNT(&allowed_);
    for (int core = first_core; CPU_COUNT(&chosen_) == 0; core = (core + 1) % CPU_SETSIZE)
        if (CPU_ISSET(core, &allowed_) && skip-- == 0)
            CPU_SET(core, &chosen_);
}

void WorkerCore::settle_job() const {
    sched_setaffinity(0, sizeof chosen_, &chosen_);
    // A thread that passes the baton is about to sleep: waking its successor must not pre-empt it.
    const sched_param parameters{};
    sched_setscheduler(0, SCHED_BATCH, &parameters);
    personality(ADDR_NO_RANDOMIZE);
}

WorkerCore::Visit::Visit(const WorkerCore& core) : allowed_(core.allowed_) {
    if (CPU_COUNT(&allowed_) > 1)
        sched_setaffinity(0, sizeof core.chosen_, &core.chosen_);
}

WorkerCore::Visit::~Visit() {
    if (CPU_COUNT(&allowed_) > 1)
        sched_setaffinity(0, sizeof allowed_, &allowed_);
}

} // namespace mpirepro
