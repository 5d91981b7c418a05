// Proves a livelock: every thread that can run comes back to the very same state.
//
// After many steps without progress, each thread notes its state at one point of its loop, and
// looks for that state again. A loop that counts, however slowly, never repeats one.
#include "agent/livelock.hpp"

#include "agent/failures.hpp"
#include "agent/fingerprint.hpp"
#include "agent/scheduler.hpp"
#include "agent/system.hpp"

#include <cerrno>
#include <sys/wait.h>

namespace mpirepro::agent {
namespace {

// Attempts start after 1,024 quiet steps a thread, and each lasts as long as the wait before it.
// Reading all memory is dear, so the waits grow fourfold.
constexpr std::uint64_t first_attempt_steps = 1'024;
constexpr std::uint64_t attempt_steps_max = 65'536;
constexpr std::uint8_t memory_readings_max = 8;

struct Witness {
    Point point;
    bool repeated;
    std::uint8_t memory_readings;
    std::uint64_t thread_state;
    std::uint64_t memory;
};

struct Proof {
    std::uint64_t epoch;
    std::uint64_t begin;      // in quiet steps
    std::uint64_t first_step; // of the attempt that is under way, or 0
    std::array<Witness, strategy::threads_max> witnesses;
};
Proof* proof = nullptr;

bool takes_part(const Thread& thread) {
    if (thread.state == ThreadState::vacant || thread.state == ThreadState::frozen)
        return false;
    return thread.state != ThreadState::blocked || thread.deadline_ns != never_ns ||
           thread.waiting_since_step >= proof->first_step;
}

bool has_slept_through_attempt(const Thread& thread) {
    return (thread.state == ThreadState::sleeping || thread.state == ThreadState::blocked) &&
           thread.waiting_since_step < proof->first_step;
}

// What a loop sees of a child process, through files or pipes, is beyond our view.
bool has_child_processes() {
    siginfo_t info{};
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

void testify(Thread& self, Witness& witness) {
    const bool first_visit = witness.point.site == nullptr;
    if (witness.repeated || witness.memory_readings == memory_readings_max ||
        (!first_visit && witness.point != self.next))
        return;
    const std::optional<CallerState> caller = state_of_caller(self, self.next.site);
    if (!caller || (!first_visit && caller->fingerprint != witness.thread_state))
        return;
    const std::uint64_t memory = fingerprint_of_memory(self, caller->stack_pointer, takes_part);
    if (first_visit)
        witness = {self.next, false, 0, caller->fingerprint, memory};
    else
        witness.repeated = memory == witness.memory && !has_child_processes();
    ++witness.memory_readings;
}

} // namespace

void map_livelock_proof() {
    proof = map_shared<Proof>();
}

void reset_livelock_proof() {
    proof->epoch = 0;
}

void spoil_livelock_proof() {
    block->outcome.timed_polling |= job->running->polled_in_vain;
    if (job->quiet_steps >= first_attempt_steps)
        proof->first_step = 0;
}

void look_for_livelock(Thread& self) {
    if (job->quiet_steps < first_attempt_steps)
        return;
    if (proof->epoch != job->epoch) {
        proof->epoch = job->epoch;
        proof->begin = first_attempt_steps * job->slots_used;
        proof->first_step = 0;
    }
    const std::uint64_t step = block->outcome.profile.steps;
    if (job->quiet_steps >= proof->begin) {
        proof->begin *= 4;
        proof->first_step = step;
        std::fill_n(proof->witnesses.begin(), job->slots_used, Witness{});
    }
    if (proof->first_step == 0 || step - proof->first_step > attempt_steps_max)
        return;

    const int saved_errno = errno;
    testify(self, proof->witnesses[job->slot_of(self)]);
    errno = saved_errno;
    const auto undecided = [](const Thread& thread) {
        return takes_part(thread) && !proof->witnesses[job->slot_of(thread)].repeated;
    };
    const auto may_change_things = [&](const Thread& thread) {
        return undecided(thread) && !has_slept_through_attempt(thread);
    };
    if (std::ranges::none_of(job->slots(), may_change_things))
        job->futile_epoch = job->epoch;
    if (std::ranges::any_of(job->slots(), undecided))
        return;
    record_hang(self, HangCause::livelock, self.next.site);
    stand_still_for_good(self);
}

} // namespace mpirepro::agent
