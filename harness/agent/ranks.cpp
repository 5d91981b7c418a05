// The server's work for one run: start the ranks, follow them, and clear them away.
#include "agent/ranks.hpp"

#include "agent/board.hpp"
#include "agent/children.hpp"
#include "agent/crashes.hpp"
#include "agent/descriptors.hpp"
#include "agent/event_log.hpp"
#include "agent/failures.hpp"
#include "agent/libc/threads.hpp"
#include "agent/libgomp.hpp"
#include "agent/livelock.hpp"
#include "agent/misuse.hpp"
#include "agent/reset/kept_segment.hpp"
#include "agent/reset/rank_reset.hpp"
#include "agent/reset/reset_policy.hpp"
#include "agent/scheduler.hpp"
#include "agent/sharing.hpp"
#include "agent/shortage.hpp"
#include "agent/spin_watch.hpp"
#include "agent/story.hpp"
#include "agent/system.hpp"
#include "agent/watchdog.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

sigset_t server_signals;
sigset_t program_signal_mask;
void* strategy_storage = nullptr;
// By rank, and 0 once reaped. Unlike the block's list, it keeps a rank that has reset itself.
constinit List<pid_t, minimpi::job::ranks_max> rank_children;
constinit ResetPolicy reset_policy;
bool ranks_are_prepared = false; // for a reset

// A variable that can be changed without touching the heap.
class NumberVariable {
public:
    void publish(const char* name) {
        value_ = text_.data() + std::snprintf(text_.data(), text_.size(), "%s=", name);
        putenv(text_.data());
    }
    void set(int number) { std::snprintf(value_, digits_max, "%d", number); }

private:
    static constexpr std::size_t digits_max = 12;
    std::array<char, 64> text_{};
    char* value_ = nullptr;
};
NumberVariable rank_variable;
NumberVariable size_variable;
NumberVariable segment_variable;

std::span<pid_t> rank_processes() {
    return std::span(block->processes).first(static_cast<std::size_t>(block->plan.ranks));
}

void reset_run() {
    reset_state->ranks_reset = 0;
    block->outcome = {.trail_stride = std::max<std::uint64_t>(block->plan.trail_stride, 1)};
    block->trail.size = block->failures.size = block->taken.size = 0;
    block->found_sites.size = block->threads.size = block->events.size = 0;
    if (story_is_wanted())
        reset_story();
    std::ranges::fill(rank_processes(), 0);
    static_cast<JobCounters&>(*job) = {
        .strategy = strategy::create({block->plan.recipe, block->plan.ranks, block->planned.view()},
                                     strategy_storage),
        .ranks_alive = static_cast<std::uint32_t>(block->plan.ranks),
        .epoch = 1,
        .last_step = block->plan.last_step};
    std::fill_n(job->ranks.begin(), block->plan.ranks, Rank{});
    reset_operations();
    reset_board();
    reset_checks();
    reset_sharing();
    reset_livelock_proof();
    rewind_descriptors();
}

void become_rank(Thread& self, const void* stack_base) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != block->server_process)
        _exit(1);
    // Under Yama, only ancestors may attach otherwise. A debugger is the harness's child, and ranks
    // copy long messages from each other's memory.
    prctl(PR_SET_PTRACER, block->plan.harness_process);
    sigprocmask(SIG_SETMASK, &program_signal_mask, nullptr);
    withhold_input(self.id.rank());
    if (ranks_are_prepared)
        mark_start_of_rank();
    await_first_turn(self);
    separate_descriptors(self.id.rank());
    watch_system_calls();
    adopt_thread(self, stack_base);
}

void collect_exits() {
    int status = 0;
    for (pid_t child = 0; (child = waitpid(-1, &status, WNOHANG)) > 0;) {
        const std::span children = rank_children.view();
        const auto rank =
            static_cast<std::size_t>(std::ranges::find(children, child) - children.begin());
        if (rank == children.size())
            continue;
        children[rank] = rank_processes()[rank] = 0;
        reset_state->possible = false;
        if (block->outcome.ending == Ending::running)
            rank_exited(static_cast<int>(rank), status);
    }
}

int await_signal(long timeout_ns) {
    const timespec timeout{0, timeout_ns};
    return sigtimedwait(&server_signals, nullptr, &timeout);
}

void stop_running_thread() {
    const Thread& thread = *job->running;
    kernel_call(SYS_tgkill, rank_processes()[static_cast<std::size_t>(thread.id.rank())],
                thread.kernel_id, stop_signal);
    await_signal(10 * Watchdog::period_ns);
}

// Returns true in each rank.
bool fork_ranks(const void* stack_base, int server_channel) {
    // What is inspected is reported, so it runs in fresh processes. Real process ids must be new.
    ranks_are_prepared =
        !block->plan.inspect && block->plan.steady_ids && reset_policy.should_prepare();
    reset_state->possible = ranks_are_prepared;
    const int segment = create_segment(ranks_are_prepared);
    size_variable.set(block->plan.ranks);
    segment_variable.set(segment);
    for (int rank = 0; rank < block->plan.ranks; ++rank) {
        Thread& thread = add_thread(rank);
        rank_variable.set(rank);
        const pid_t child = segment < 0 ? -1 : fork();
        if (child == 0) {
            close(server_channel);
            become_rank(thread, stack_base);
            return true;
        }
        if (child < 0) {
            end_run_unknown("cannot start rank %d: %s", rank, std::strerror(errno));
            break;
        }
        rank_children.push(child);
        rank_processes()[static_cast<std::size_t>(rank)] = child;
    }
    return false;
}

void reuse_ranks() {
    block->outcome.reused_ranks = true;
    for (int rank = 0; rank < block->plan.ranks; ++rank)
        add_thread(rank);
    std::ranges::copy(rank_children.view(), rank_processes().begin());
}

} // namespace

void reap_ranks() {
    for (const pid_t child : rank_children.view())
        if (child != 0)
            kill(child, SIGKILL);
    for (const pid_t child : rank_children.view())
        if (child != 0)
            waitpid(child, nullptr, 0);
    rank_children.size = 0;
    std::ranges::fill(rank_processes(), 0);
    close_segment();
    end_orphans();
    while (await_signal(0) > 0) {
    }
}

void prepare_ranks() {
    block->server_process = getpid();
    job = map_shared<Job>();
    strategy_storage = map_shared_zeroes(strategy::bytes_max);
    reset_state = map_shared<ResetState>();
    prepare_segment();
    map_operations();
    map_board();
    map_checks();
    map_sharing();
    map_spin_watches();
    map_livelock_proof();
    prepare_threads();
    prepare_for_libgomp();
    install_crash_handlers();
    add_signal_stack();
    rank_variable.publish(minimpi::job::rank_variable);
    size_variable.publish(minimpi::job::size_variable);
    segment_variable.publish(minimpi::job::segment_variable);
    adopt_orphans();
    std::signal(SIGCHLD, SIG_DFL);
    sigemptyset(&server_signals);
    sigaddset(&server_signals, SIGCHLD);
    sigaddset(&server_signals, SIGUSR1);
    sigprocmask(SIG_BLOCK, &server_signals, &program_signal_mask);
}

bool start_ranks(const void* stack_base, int server_channel) {
    if (rank_children.size > 0 && (block->plan.inspect || !clear_segment()))
        reap_ranks();
    reset_run();
    if (rank_children.size > 0)
        reuse_ranks();
    else if (fork_ranks(stack_base, server_channel))
        return true;
    job->running = job->threads.data();
    if (block->outcome.ending == Ending::running)
        hand_to(job->running);
    return false;
}

void await_end_of_run() {
    Watchdog watchdog;
    // A thread that ends the run goes on to save its registers, and signals when it has.
    bool settled = block->outcome.ending != Ending::running;
    while (!settled) {
        const int signal = await_signal(Watchdog::period_ns);
        if (signal == SIGCHLD)
            collect_exits();
        else if (signal != SIGUSR1)
            watchdog.check();
        settled = block->outcome.ending != Ending::running;
        if (settled && signal < 0 && block->plan.inspect)
            stop_running_thread();
    }
    block->outcome.last_thread = job->running->id;
    withdraw_hang_if_uncertain();
    withdraw_failure_after_shortage();
    if (!block->plan.inspect)
        return;
    log_final_state();
    // A deadlock blames a thread that is waiting for the baton. It must wait for a debugger
    // instead.
    for (Thread& thread : job->slots())
        if (thread.state == ThreadState::blocked && block->failures.size > 0 &&
            thread.id == block->failures.items[0].thread) {
            thread.turn.store(1);
            futex_wake(thread.turn);
        }
}

void put_ranks_away() {
    if (reset_state->possible && reset_state->ranks_reset == block->plan.ranks) {
        reset_policy.note_reset();
        return;
    }
    if (ranks_are_prepared)
        reset_policy.note_loss();
    reap_ranks();
}

} // namespace mpirepro::agent
