// The processes that a run leaves behind.
#include "agent/children.hpp"

#include "agent/proc_file.hpp"
#include "agent/run_block.hpp"

#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>

namespace mpirepro::agent {
namespace {

using Children = List<pid_t, 64>;
Children wrappers_children;

// As many as fit. Nearly always there are none, which takes one call to find out.
Children children_of_runs() {
    Children children{};
    if (siginfo_t ignored{}; waitid(P_ALL, 0, &ignored, WEXITED | WNOHANG | WNOWAIT) != 0)
        return children;
    ProcFile file("/proc/thread-self/children");
    while (!children.full() && !file.next_line(' ').empty())
        if (const auto child = static_cast<pid_t>(std::strtol(file.last_line(), nullptr, 10));
            std::ranges::count(wrappers_children.view(), child) == 0)
            children.push(child);
    return children;
}

} // namespace

void adopt_orphans() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    wrappers_children = children_of_runs();
}

// Each round hands us the children of those that it ended.
void end_orphans() {
    for (Children orphans{}; (orphans = children_of_runs()).size > 0;)
        for (const pid_t orphan : orphans.view()) {
            kill(orphan, SIGKILL);
            waitpid(orphan, nullptr, 0);
        }
}

} // namespace mpirepro::agent
