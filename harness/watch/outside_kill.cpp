// Tells a job that was killed from one that failed.
#include "watch/outside_kill.hpp"

#include "process/signal_names.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

// As a shell reports a command's end.
constexpr int killed_status_base = 128;

bool tells_of_sigkill(const Signature& failure) {
    return failure.kind == FailureKind::signal
               ? failure.signal == "SIGKILL"
               : failure.kind == FailureKind::exit && !failure.message &&
                     failure.exit_status == killed_status_base + SIGKILL;
}

std::string sigkill_of(const Signature& victim) {
    const std::vector<std::string> frames = top_frames(victim);
    return fmt::format("{} was killed by SIGKILL{}. The system does that when memory runs out",
                       victim.rank ? fmt::format("rank {}", *victim.rank) : "the command",
                       frames.empty() ? "" : ", in " + frames.front());
}

} // namespace

std::string outside_kill_of(const WatchedRun& run, const Observations& seen) {
    const Death* first = seen.deaths.empty() ? nullptr : &seen.deaths.front();
    if (run.failures.empty())
        return first != nullptr && first->role.uses_mpi && tells_of_sigkill(first->signature)
                   ? sigkill_of(first->signature)
                   : "";
    if (seen.outside_order && (first == nullptr || first->order > seen.outside_order->order))
        return fmt::format("the job was killed by {}, from outside",
                           signal_name(seen.outside_order->signal));
    const Signature& failure = run.failures.front();
    if (tells_of_sigkill(failure))
        return sigkill_of(failure);
    // A launcher takes its signals unseen, and passes them on. Ranks that were through by then only
    // seem to have left early.
    const int signal = run.exit_status - killed_status_base;
    if (signal != SIGKILL && !is_request_to_end(signal))
        return "";
    const bool says_no_more =
        failure.kind == FailureKind::exit
            ? failure.exit_status == 0 || failure.exit_status == run.exit_status
            : failure.signal == signal_name(signal);
    if (says_no_more && (first == nullptr || first->manner == Death::Manner::ended_by_others))
        return "the job was killed by " + signal_name(signal);
    return "";
}

} // namespace mpirepro
