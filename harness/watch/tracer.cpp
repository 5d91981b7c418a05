// The thread that follows a keeper's tree. ptrace(2) describes the kinds of stop.
#include "watch/tracer.hpp"

#include "watch/procfs.hpp"

#include <cstring>
#include <fmt/core.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

namespace mpirepro {
namespace {

constexpr long tree_options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
                              PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT | PTRACE_O_EXITKILL;

// It reports its ranks' failures itself, most of which are steps of a search, and it may trace.
bool is_mpirepro(pid_t process) {
    return procfs::executable_of(process).ends_with("/mpirepro");
}

} // namespace

Tracer::Tracer(Keeper& keeper, bool trace, double timeout_seconds)
    : keeper_(keeper), timeout_seconds_(timeout_seconds), thread_([this, trace] {
          keeper_.admit([&](pid_t id) {
              if (trace)
                  attach(id);
          });
          if (observations_.is_traced)
              follow();
      }) {}

Tracer::~Tracer() {
    if (thread_.joinable())
        stop();
}

void Tracer::stop() {
    close_log();
    keeper_.kill_tree();
    thread_.join();
}

void Tracer::attach(pid_t keeper) {
    observations_.is_traced = ptrace(PTRACE_SEIZE, keeper, 0, tree_options) == 0;
    if (observations_.is_traced)
        traced_keeper_ = keeper;
    else
        observations_.stacks_missing = fmt::format(
            "ptrace was refused ({}), so only the job's own output was read", std::strerror(errno));
}

void Tracer::follow() try {
    int status = 0;
    // __WNOTHREAD leaves the children of the harness's other threads alone.
    for (pid_t thread = 0;
         (thread = TEMP_FAILURE_RETRY(waitpid(-1, &status, __WALL | __WNOTHREAD))) > 0;) {
        if (log_is_closed_)
            log_.close();
        if (WIFSTOPPED(status))
            on_stop(thread, status);
        else if (thread != traced_keeper_)
            log_.on_reaped(thread, status);
        else
            break; // if the keeper was killed, the end of this thread kills the rest
    }
    has_samples_ = true;
} catch (const std::exception&) {
    error_ = std::current_exception();
    has_samples_ = true;
}

void Tracer::on_stop(pid_t thread, int status) {
    const int signal = WSTOPSIG(status);
    const int event = status >> 16;
    __ptrace_request request = PTRACE_CONT;
    long signal_to_deliver = 0;
    if (event == 0) {
        signal_to_deliver = on_signal(thread, signal);
    } else if (thread == traced_keeper_) {
        // The command has inherited the options. The keeper itself must outlive us.
        ptrace(PTRACE_SETOPTIONS, thread, 0, 0);
    } else if (unsigned long ending = 0;
               event == PTRACE_EVENT_EXIT && ptrace(PTRACE_GETEVENTMSG, thread, 0, &ending) == 0) {
        log_.on_exit(thread, static_cast<int>(ending));
    } else if (event == PTRACE_EVENT_EXEC && is_mpirepro(thread)) {
        request = PTRACE_DETACH;
    } else if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {
        request = PTRACE_LISTEN; // stopped by job control, and so it stays
    }
    // Any stop may stand in for the one that PTRACE_INTERRUPT asked for.
    if (probe_ && !has_samples_ && event != 0)
        probe_->on_stop(thread);
    ptrace(request, thread, 0, signal_to_deliver);
}

int Tracer::on_signal(pid_t thread, int signal) {
    if (thread == traced_keeper_) {
        if (wants_samples_ && !probe_)
            probe_.emplace(thread, timeout_seconds_);
        if (probe_ && !has_samples_ && !probe_->start_round()) {
            observations_.sampling = probe_->result();
            has_samples_ = true;
        }
        return 0;
    }
    if (probe_ && signal == SIGTRAP && probe_->on_trap(thread))
        return 0;
    if (siginfo_t details{}; ptrace(PTRACE_GETSIGINFO, thread, 0, &details) == 0)
        log_.on_signal(thread, details);
    return signal;
}

bool Tracer::sample() {
    wants_samples_ = true;
    return traced_keeper_ != 0 && !has_samples_ && kill(traced_keeper_, Keeper::doorbell) == 0;
}

Observations Tracer::finish() {
    stop();
    if (error_)
        std::rethrow_exception(error_);
    observations_.deaths = log_.deaths();
    observations_.outside_order = log_.first_outside_order();
    if (observations_.is_traced)
        observations_.stacks_missing = log_.stacks_missing();
    return std::move(observations_);
}

} // namespace mpirepro
