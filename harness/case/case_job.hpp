// One side of a case, ready to run: its built program and library, after its set-up job.
#pragma once

#include "case/case.hpp"
#include "process/scratch.hpp"

namespace mpirepro {

class CaseJob {
public:
    // Throws CannotTell if that side was not built, as when its patch no longer applies.
    CaseJob(const Case& subject, Side side);

    const Job& job() const { return job_; }

private:
    void run_setup(const SetupJob& setup);

    Job job_;
    std::optional<Scratch> setup_files_;
};

} // namespace mpirepro
