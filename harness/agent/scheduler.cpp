// The baton: scheduling points, blocking and waking, and the end of a run.
#include "agent/scheduler.hpp"

#include "agent/candidates.hpp"
#include "agent/crashes.hpp"
#include "agent/decisions.hpp"
#include "agent/failures.hpp"
#include "agent/libc/signals.hpp"
#include "agent/livelock.hpp"
#include "agent/spin_watch.hpp"
#include "agent/story.hpp"
#include "agent/system.hpp"
#include "agent/trail.hpp"

#include <cerrno>
#include <cinttypes>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

constexpr std::uint64_t step_ns = 1'000;
// Polling gets about five seconds of real time. A switch costs as much as ten polls.
constexpr std::uint64_t idle_cost_max = 20'000'000;
constexpr std::uint64_t switch_cost = 10;

// A macro, because the registers must be those of a frame that stays on the stack.
#define MPIREPRO_SAVE_REGISTERS(thread)                                                            \
    if (block->plan.inspect) {                                                                     \
        ucontext_t context;                                                                        \
        getcontext(&context);                                                                      \
        view_of(thread).registers = processor::registers_of(context);                              \
        view_of(thread).has_registers = true;                                                      \
    }

void count_step(Thread& self) {
    describe_next_step(self);
    Profile& profile = block->outcome.profile;
    ++profile.steps;
    ++profile.steps_by_thread[job->slot_of(self) % Profile::threads][self.candidate.site_class()];
    ++job->quiet_steps;
    ++(idle_turns_of(self) > 0 ? job->idle_cost : job->busy_steps);
    job->now_ns += step_ns;
    if (self.next.kind == PointKind::read || self.next.kind == PointKind::write) {
        ++self.accesses;
    } else {
        ++self.points;
        self.accesses = 0;
    }
    hash_event(std::uint64_t{self.id.packed} << 8U | static_cast<std::uint8_t>(self.next.kind));
    mark_trail();
}

void check_limits() {
    if (block->outcome.profile.steps == job->last_step)
        end_run(block->failures.size > 0 ? Ending::decided : Ending::stopped);
    else if (job->busy_steps > block->plan.busy_steps_max)
        end_run_unknown("a run was still going after %" PRIu64 " steps, far longer than the "
                        "default schedule takes, and was not provably a livelock",
                        block->plan.busy_steps_max);
    else if (job->idle_cost > idle_cost_max)
        end_run_unknown("every thread has polled or waited for %" PRIu64 " steps with no progress. "
                        "That looks like a hang, but a polling loop changes a counter or reads "
                        "the clock, so it might still give up by itself",
                        job->quiet_steps);
}

// Null once the run has ended.
Thread* choose_next(Thread& self) {
    count_step(self);
    self.waiting_since_step = block->outcome.profile.steps;
    check_limits();
    if (block->outcome.ending != Ending::running)
        return nullptr;
    const std::span<const strategy::Candidate> candidates = gather_candidates(self);
    if (candidates.empty()) {
        nothing_can_run();
        return nullptr;
    }
    Thread& next = job->threads[candidates[decide_thread(self, candidates)].slot];
    admit(next);
    job->idle_cost += &next != &self && idle_turns_of(self) > 0 ? switch_cost : 0;
    return &next;
}

void await_turn(Thread& self) {
    while (self.turn.load(std::memory_order_acquire) == 0)
        futex_wait(self.turn, 0);
    if (block->outcome.ending != Ending::running)
        stand_still_for_good(self);
    self.turn.store(0, std::memory_order_relaxed);
    // libc frees a thread's caches after our last hook, which would race with our use of the heap.
    if (pid_t& exiting = job->rank_of(self).exiting_thread; exiting != 0) {
        while (kernel_call(SYS_tgkill, kernel_call(SYS_getpid), exiting, 0) == 0)
            kernel_call(SYS_sched_yield);
        exiting = 0;
    }
    self.parked = false;
}

[[gnu::noinline]] void switch_to(Thread& self, Thread* next) {
    const int saved_errno = errno;
    self.parked = true;
    MPIREPRO_SAVE_REGISTERS(self)
    hand_to(next);
    if (next == nullptr || self.state == ThreadState::frozen)
        stand_still_for_good(self);
    await_turn(self);
    errno = saved_errno;
}

void reschedule(Thread& self) {
    if (Thread* next = choose_next(self); next != &self)
        switch_to(self, next);
}

} // namespace

void hand_to(Thread* next) {
    if (next == nullptr) {
        kernel_call(SYS_kill, block->server_process, SIGUSR1);
        return;
    }
    job->running = next;
    next->turn.store(1, std::memory_order_release);
    futex_wake(next->turn);
}

void reach(Thread& self, const Point& point) {
    self.next = point;
    look_for_livelock(self);
    reschedule(self);
}

void reach_idle(Thread& self, const void* site, ThreadState state, bool on_clock) {
    note_idle_turn(self);
    self.idled_on_clock = on_clock;
    self.state = state;
    reach(self, {PointKind::idle, site, 0});
}

bool wait_on(Thread& self, std::uintptr_t key, ThreadState state, std::uint64_t deadline_ns,
             std::uint32_t bits) {
    self.state = state;
    self.wait_key = key;
    self.wait_bits = bits;
    self.deadline_ns = deadline_ns;
    self.woken = false;
    self.next.kind = PointKind::wait;
    const bool is_told = story_is_wanted() && self.mpi_depth == 0;
    if (is_told)
        tell(self, {.type = Moment::Type::blocked, .object = key});
    reschedule(self);
    if (is_told)
        tell(self, {Moment::Type::returned});
    return self.woken;
}

void wake_thread(Thread& thread) {
    if (story_is_wanted() && thread.mpi_depth == 0)
        tell(*job->running, {.type = Moment::Type::woke, .other = thread.id.packed});
    thread.state = ThreadState::runnable;
    thread.woken = true;
    thread.waiting_since_step = block->outcome.profile.steps;
}

int wake_waiters(int rank, std::uintptr_t key, int count, std::uint32_t bits) {
    static List<Label, strategy::threads_max> waiters;
    std::array<std::uint16_t, strategy::threads_max> slots; // NOLINT: filled as far as it is read
    const Rank& owner = job->ranks[static_cast<std::size_t>(rank)];
    const std::span<const Thread> threads =
        owner.threads_created == 1 ? job->slots().subspan(owner.newest_slot, 1) : job->slots();
    int woken = 0;
    for (; woken < count; ++woken) {
        std::size_t found = 0;
        for (const Thread& thread : threads)
            if ((thread.state == ThreadState::blocked || thread.state == ThreadState::patient) &&
                thread.wait_key == key && thread.id.rank() == rank &&
                (thread.wait_bits & bits) != 0)
                slots[found++] = job->slot_of(thread);
        const std::span waiting(slots.data(), found);
        if (found <= static_cast<std::size_t>(count - woken)) {
            for (const std::uint16_t slot : waiting)
                wake_thread(job->threads[slot]);
            return woken + static_cast<int>(found);
        }
        std::ranges::sort(waiting, {},
                          [](std::uint16_t slot) { return job->threads[slot].waiting_since_step; });
        waiters.size = 0;
        for (const std::uint16_t slot : waiting)
            waiters.push(static_cast<Label>(job->threads[slot].id.packed));
        wake_thread(job->threads[waiting[decide_waiter(*job->running, waiters.view())]]);
    }
    return woken;
}

Thread& add_thread(int rank) {
    const std::span<Thread> slots = job->slots();
    // A rank that was reset waits on its main thread's slot for the next run.
    const auto vacant = std::ranges::find_if(slots, [](const Thread& thread) {
        return thread.state == ThreadState::vacant && thread.id.index() != 0;
    });
    const auto slot = static_cast<std::size_t>(vacant - slots.begin());
    Rank& owner = job->ranks[static_cast<std::size_t>(rank)];
    if (slot == job->threads.size() || owner.threads_created >> ThreadId::index_bits != 0) {
        end_run_unknown("the job has more than %zu threads at once, or a rank made over a million",
                        job->threads.size());
        stand_still_for_good(*job->running);
    }
    job->slots_used = std::max(job->slots_used, static_cast<std::uint32_t>(slot + 1));
    Thread& thread = *new (&job->threads[slot]) Thread{};
    thread.id = ThreadId::of(rank, owner.threads_created++);
    thread.state = ThreadState::runnable;
    thread.parked = true;
    thread.waiting_since_step = block->outcome.profile.steps;
    describe_next_step(thread);
    ++owner.threads_alive;
    owner.newest_slot = static_cast<std::uint16_t>(slot);
    reset_spin_watch(thread);
    view_of(thread).has_registers = false;
    view_of(thread).jumped_wild = false;
    return thread;
}

void await_first_turn(Thread& self) {
    await_turn(self);
    self.kernel_id = static_cast<pid_t>(kernel_call(SYS_gettid));
    this_thread = &self;
}

void pass_baton(Thread& leaver) {
    leaver.next = {PointKind::exit, nullptr, 0};
    leaver.parked = true;
    hand_to(choose_next(leaver));
}

void end_run(Ending ending) {
    if (block->outcome.ending == Ending::running)
        block->outcome.ending = block->failures.size > 0 ? Ending::decided : ending;
}

void end_run_unknown(const char* reason, ...) {
    if (block->outcome.ending != Ending::running)
        return;
    va_list arguments;
    va_start(arguments, reason);
    std::vsnprintf(block->reason.characters.data(), block->reason.characters.size(), reason,
                   arguments);
    va_end(arguments);
    end_run(Ending::unknown);
}

void stand_still(Thread& self) {
    if (!self.parked) {
        self.parked = true;
        hand_to(nullptr);
    }
    std::atomic<std::uint32_t>& wanted = view_of(self).debugger_wanted;
    while (wanted.load() == 0)
        futex_wait(wanted, 0);
    await_debugger();
}

void stand_still_for_good(Thread& self) {
    if (!self.parked)
        MPIREPRO_SAVE_REGISTERS(self)
    stand_still(self);
    restore_default_action(SIGTRAP);
    std::raise(SIGTRAP);
    _exit(1);
}

} // namespace mpirepro::agent
