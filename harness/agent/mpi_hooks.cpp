// The agent's side of minimpi's hook table.
#include "agent/mpi_hooks.hpp"

#include "agent/board.hpp"
#include "agent/decisions.hpp"
#include "agent/failures.hpp"
#include "agent/misuse.hpp"
#include "agent/modules.hpp"
#include "agent/operations.hpp"
#include "agent/scheduler.hpp"
#include "agent/shortage.hpp"
#include "agent/story.hpp"
#include "agent/system.hpp"

#include <csignal>
#include <cstdio>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

namespace control = minimpi::control;

// No object has this address.
constexpr std::uintptr_t doorbell_key = 1;

Thread& mpi_caller() {
    if (Thread* self = controlled())
        return *self;
    end_run_unknown("MPI was called from a signal handler, a forked child, or a thread that was "
                    "not started with pthread_create, none of which the scheduler controls");
    kernel_call(SYS_kill, block->server_process, SIGUSR1);
    for (;;)
        pause();
}

void enter_call(const char* function, const void* site) {
    Thread& self = mpi_caller();
    if (self.mpi_depth++ > 0)
        return;
    look_for_shortage();
    self.function = function;
    self.call_site = site;
    self.awaited.size = 0;
    self.patient_since_step = 0;
    job->rank_of(self).used_mpi = true;
    block->outcome.cancelled |= std::string_view(function) == "MPI_Cancel";
    hash_event(hash_of(function));
    reach(self, {PointKind::mpi, site, 0});
    if (story_is_wanted())
        tell_call(self);
}

void leave_call() {
    Thread& self = mpi_caller();
    if (story_is_wanted() && self.mpi_depth == 1)
        tell(self, {Moment::Type::returned});
    // Only a sibling can tell "just after this call" from "just before the next".
    if (self.mpi_depth == 1 && job->rank_of(self).threads_alive > 1)
        reach(self, {PointKind::library, self.call_site, 0});
    --self.mpi_depth;
}

void poll_failed() {
    // minimpi may hold its lock here, so the thread gives way at its next point.
    Thread& self = mpi_caller();
    if (story_is_wanted())
        tell(self, {Moment::Type::polled_in_vain});
    note_idle_turn(self);
    self.state = ThreadState::yielding;
}

void note_awaited(Token operation, std::int32_t peer) {
    Thread& self = mpi_caller();
    const auto same = [&](const Awaited& awaited) {
        return awaited.operation == operation && awaited.peer == peer;
    };
    if (std::exchange(self.awaited_is_stale, false))
        self.awaited.size = 0;
    if (std::ranges::none_of(self.awaited.view(), same))
        self.awaited.push({operation, peer});
}

bool sleep_on_doorbell(const std::uint32_t* doorbell, std::uint32_t seen,
                       control::Patience patience) {
    Thread& self = mpi_caller();
    const ThreadState state =
        patience == control::Patience::until_quiet ? ThreadState::patient : ThreadState::blocked;
    if (state != ThreadState::patient)
        self.patient_since_step = 0;
    else if (self.patient_since_step == 0)
        self.patient_since_step = block->outcome.profile.steps;
    const bool rung = *doorbell != seen || wait_on(self, doorbell_key, state);
    self.awaited_is_stale = true;
    return !rung;
}

void end_job(control::Ending ending, int code, const char* message) {
    Thread& self = mpi_caller();
    Failure failure{.thread = self.id, .code = code, .site = site_of(self.call_site)};
    failure.message.assign(message != nullptr ? message : "");
    if (ending == control::Ending::unsupported) {
        end_run_unknown("%s", failure.message.characters.data());
    } else if (ending == control::Ending::abort && code == block->plan.normal_exit_status &&
               code != 0) {
        std::fflush(nullptr);
        end_run(Ending::decided);
    } else {
        failure.kind =
            ending == control::Ending::abort ? FailureKind::exit : FailureKind::mpi_error;
        record_failure(failure);
        end_run(Ending::decided);
    }
    stand_still_for_good(self);
}

void report_misuse(const control::Misuse& misuse) {
    Thread& self = mpi_caller();
    if (!record_misuse(self, misuse))
        return;
    std::fflush(nullptr);
    end_run(Ending::decided);
    stand_still_for_good(self);
}

} // namespace

constinit const control::Hooks mpi_hooks{
    .version = control::hooks_version,
    .enter = enter_call,
    .leave = leave_call,
    .start = [](const control::Operation& what) { return start_operation(mpi_caller(), what); },
    .match = [](Token receive, Token send) { match_operations(mpi_caller(), receive, send); },
    .finish = [](Token operation) { finish_operation(mpi_caller(), operation); },
    .choose = [](const control::Choice& choice) { return decide_option(mpi_caller(), choice); },
    .poll_failed = poll_failed,
    .awaits = note_awaited,
    .sleep = sleep_on_doorbell,
    .wake = [](std::int32_t rank) { wake_waiters(rank, doorbell_key); },
    .add_to_board = add_to_board,
    .end_job = end_job,
    .misuse = report_misuse,
    .shared_memory = [] { return memory_of_checks; },
    .shield = [](int change) { mpi_caller().shields += change; },
    .expect_finalize =
        [](const control::Call& call) { job->rank_of(mpi_caller()).initialization = call; },
    .watch_accesses = [](control::AccessWatcher watcher) { access_watcher = watcher; },
};

} // namespace mpirepro::agent
