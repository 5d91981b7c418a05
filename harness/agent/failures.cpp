// Notes each way in which a run can fail, as it happens.
#include "agent/failures.hpp"

#include "agent/misuse.hpp"
#include "agent/modules.hpp"
#include "agent/scheduler.hpp"
#include "agent/shortage.hpp"
#include "agent/story.hpp"

#include <cstring>
#include <sys/wait.h>
#include <tuple>

namespace mpirepro::agent {
namespace {

// A report often shows a second rank failing in its own way, so the others run on for a while.
constexpr std::uint64_t steps_after_failure = 10'000;

void job_completed() {
    const int expected = block->plan.normal_exit_status;
    if (expected != 0 && !job->saw_expected_exit)
        record_failure({.kind = FailureKind::exit, .code = 0});
    else if (std::ranges::none_of(
                 std::span(job->ranks).first(static_cast<std::size_t>(block->plan.ranks)),
                 &Rank::used_mpi))
        end_run_unknown("the program ended without a single MPI call, so nothing was tested. Check "
                        "that its arguments let it reach MPI_Init");
}

} // namespace

void record_failure(const Failure& failure) {
    look_for_shortage();
    if (block->failures.size == 0)
        job->last_step = block->outcome.profile.steps + steps_after_failure;
    if (block->failures.push(failure) && story_is_wanted())
        tell_failure(failure.thread);
    hash_event(mix(static_cast<std::uint64_t>(failure.kind), failure.thread.packed));
    hash_event(static_cast<std::uint64_t>(failure.signal) << 32U |
               static_cast<std::uint32_t>(failure.code));
}

void record_hang(const Thread& thread, HangCause cause, const void* site) {
    // After a failure, the others hang only because the failed rank is gone.
    if (block->failures.size == 0)
        record_failure({.kind = FailureKind::hang,
                        .cause = cause,
                        .thread = thread.id,
                        .site = site_of(site)});
    end_run(Ending::decided);
}

void nothing_can_run() {
    // The most telling thread is one that waits in MPI for something other than the job's end.
    const auto dullness = [](const Thread& thread) {
        return std::tuple(thread.state != ThreadState::blocked,
                          thread.mpi_depth > 0 && std::strcmp(thread.function, "MPI_Finalize") == 0,
                          thread.function != nullptr &&
                              std::strcmp(thread.function, "pthread_join") == 0,
                          thread.mpi_depth == 0, thread.id);
    };
    if (job->ranks_alive > 0) {
        const Thread& stuck = *std::ranges::min_element(job->slots(), {}, dullness);
        record_hang(stuck, HangCause::deadlock, stuck.call_site);
    } else if (block->failures.size == 0) {
        job_completed();
    }
    end_run(Ending::decided);
}

void rank_exited(int rank, int status) {
    Thread& last = *job->running;
    if (last.id.rank() != rank || last.parked) {
        end_run_unknown("rank %d was killed from outside, by signal %d", rank, WTERMSIG(status));
        // This makes the harness try once more.
        block->failures.push({.kind = FailureKind::signal, .signal = WTERMSIG(status)});
        return;
    }
    if (WIFSIGNALED(status))
        record_failure(
            {.kind = FailureKind::signal, .thread = last.id, .signal = WTERMSIG(status)});
    else if (WEXITSTATUS(status) == block->plan.normal_exit_status)
        job->saw_expected_exit = true;
    else if (WEXITSTATUS(status) != 0)
        record_failure(
            {.kind = FailureKind::exit,
             .thread = last.id,
             .code = WEXITSTATUS(status),
             .site = site_of(job->rank_of(last).exit_site),
             .exit_call = reinterpret_cast<std::uintptr_t>(job->rank_of(last).exit_site)});
    if (status == 0)
        check_finalized(last);
    for (Thread& thread : job->slots())
        if (thread.id.rank() == rank)
            thread.state = ThreadState::vacant;
    --job->ranks_alive;
    note_progress();
    pass_baton(last);
}

} // namespace mpirepro::agent
