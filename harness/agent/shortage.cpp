// A run that fails after it has run out of something says nothing about the program.
#include "agent/shortage.hpp"

#include "agent/proc_file.hpp"
#include "agent/scheduler.hpp"

#include <cerrno>
#include <cstring>
#include <sys/resource.h>

namespace mpirepro::agent {
namespace {

// Otherwise a request is refused only if it is larger than the machine, as after a wrong count.
bool memory_is_limited() {
    const auto has_limit = [](auto resource) {
        rlimit limit{};
        return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    };
    return has_limit(RLIMIT_AS) || has_limit(RLIMIT_DATA) ||
           ProcFile("/proc/sys/vm/overcommit_memory").next_line().starts_with('2');
}

// Null if the program is to blame.
const char* remedy_for(int error) {
    switch (error) {
    case EMFILE:
    case ENFILE: return "Unless the program leaks descriptors, raise their limit (ulimit -n)";
    case ENOSPC:
    case EDQUOT: return "Make room where it writes, and in TMPDIR";
    case EAGAIN: return "Raise the limits on memory and processes (ulimit -v, ulimit -u)";
    default:
        return memory_is_limited() ? "Raise the limit on memory (ulimit -v, ulimit -d)" : nullptr;
    }
}

// Unlike a call of exit, this also sees a return from main.
[[gnu::destructor]] void look_for_shortage_at_exit() {
    look_for_shortage();
}

} // namespace

void note_shortage(int error) {
    if (const Thread* self = controlled(); self != nullptr && job->shortage == 0) {
        job->shortage = error;
        job->rank_in_want = self->id.rank();
    }
}

// A program need not look at errno, or even at the result, before it fails.
void look_for_shortage() {
    if (const int error = errno;
        error == EMFILE || error == ENFILE || error == ENOSPC || error == EDQUOT || error == ENOMEM)
        note_shortage(error);
}

void withdraw_failure_after_shortage() {
    if (job->shortage == 0 || block->failures.size == 0)
        return;
    if (const char* remedy = remedy_for(job->shortage)) {
        withdraw_failures();
        end_run_unknown("the run failed, but only after the system had told rank %d \"%s\". %s",
                        job->rank_in_want, std::strerror(job->shortage), remedy);
    }
}

} // namespace mpirepro::agent
