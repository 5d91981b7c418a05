// Which threads may run next, and which one does by default. Fairness and timers live here.
#include "agent/candidates.hpp"

#include <tuple>

namespace mpirepro::agent {
namespace {

// No thread that could run waits for longer.
constexpr std::uint64_t starvation_steps = 4'096;
constexpr int impatience_max = 6;
// Sleeps may end early, but only by this much in all, so that a watchdog does not fire in a
// healthy job.
constexpr std::uint64_t skew_ns_max = 10 * second_ns;
// A thread may work between its polls. Each is taken to last up to this long, so a longer sleep or
// a timed wait ends only after so much polling in vain, or once that provably leads nowhere.
constexpr std::uint64_t poll_ns_max = 100'000;
constexpr std::uint64_t far_timer_quiet_steps = 500'000;
// A timed wait whose time is up ends after this many steps, even if other threads are busy.
constexpr std::uint64_t expired_timer_steps = 20'000;
// How long pollers and sleepers get to bring about an option that a decision waits for.
constexpr std::uint64_t declined_quiet_steps = 64;
constexpr std::uint32_t clock_reads_of_a_turn = 64;

enum class Standing : std::uint8_t { active, waiting, idle, timer, declined, out };

constinit List<strategy::Candidate, strategy::threads_max> gathered;

[[gnu::always_inline]] inline Standing standing_of(const Thread& thread) {
    const bool idle = idle_turns_of(thread) >= idle_turns_max;
    switch (thread.state) {
    case ThreadState::runnable: return idle ? Standing::idle : Standing::active;
    case ThreadState::patient:
        if (thread.declined_epoch == job->epoch)
            return Standing::declined;
        [[fallthrough]];
    case ThreadState::yielding: return idle ? Standing::idle : Standing::waiting;
    case ThreadState::sleeping:
        if (thread.deadline_ns <= job->now_ns)
            return idle ? Standing::idle : Standing::waiting;
        return Standing::timer;
    case ThreadState::blocked:
        return thread.deadline_ns == never_ns ? Standing::out : Standing::timer;
    default: return Standing::out;
    }
}

// A rank that polls another's window keeps the job from ever going quiet, and keeps ringing its
// target. So patience ends by itself, and sooner each time that it has to.
bool has_lost_patience(const Thread& thread) {
    return thread.state == ThreadState::patient && thread.patient_since_step != 0 &&
           block->outcome.profile.steps - thread.patient_since_step > starvation_steps >>
               thread.impatience;
}

bool may_wake_early(const Thread& thread) {
    return thread.state == ThreadState::sleeping && idle_turns_of(thread) < idle_turns_max &&
           thread.deadline_ns - job->now_ns <= skew_ns_max - std::min(job->skew_ns, skew_ns_max);
}

// The first thread of each standing, by the order that suits that standing.
class Leaders {
public:
    void consider(Thread& thread, Standing standing) {
        Thread*& leader = leaders_[static_cast<std::size_t>(standing)];
        if (leader == nullptr || order_of(thread, standing) < order_of(*leader, standing))
            leader = &thread;
    }
    Thread* operator[](Standing standing) const {
        return leaders_[static_cast<std::size_t>(standing)];
    }

private:
    static std::pair<std::uint64_t, std::uint64_t> order_of(const Thread& thread,
                                                            Standing standing) {
        switch (standing) {
        case Standing::active: return {}; // the first in turn
        case Standing::waiting: return {idle_turns_of(thread), thread.waiting_since_step};
        case Standing::timer: return {thread.deadline_ns, thread.waiting_since_step};
        default: return {0, thread.waiting_since_step};
        }
    }

    std::array<Thread*, 6> leaders_{};
};

bool is_due_despite_pollers(const Thread& timer) {
    const std::uint64_t slack_ns = timer.state == ThreadState::sleeping ? skew_ns_max : 0;
    return timer.deadline_ns <= job->now_ns + slack_ns + job->quiet_steps * poll_ns_max ||
           job->quiet_steps > far_timer_quiet_steps || job->futile_epoch == job->epoch;
}

// Threads that are patient, or that only keep reading the clock, have no order among them. Taking
// strict turns would mean a switch at every call of a loop that waits for requests or times its
// work.
bool may_keep_baton(const Thread& self, const Thread& next) {
    if (self.state == ThreadState::patient)
        return next.state == ThreadState::patient && standing_of(self) == Standing::waiting &&
               idle_turns_of(self) == 0;
    const auto only_reads_clock = [](const Thread& thread) {
        return thread.idled_on_clock && idle_turns_of(thread) > 0 &&
               (thread.state == ThreadState::runnable || thread.state == ThreadState::yielding);
    };
    return only_reads_clock(self) && only_reads_clock(next) &&
           self.clock_reads % clock_reads_of_a_turn != 0;
}

// When no thread has work in hand, pollers and the earliest timer take turns.
Thread* default_among_idle(const Leaders& leaders) {
    Thread* poller = leaders[Standing::idle];
    Thread* timer = leaders[Standing::timer];
    Thread* declined = leaders[Standing::declined];
    if ((poller != nullptr || declined != nullptr) && timer != nullptr &&
        !is_due_despite_pollers(*timer))
        timer = nullptr;
    if (declined != nullptr &&
        ((poller == nullptr && timer == nullptr) || job->quiet_steps > declined_quiet_steps)) {
        declined->must_choose_epoch = job->epoch;
        return declined;
    }
    if (poller == nullptr || timer == nullptr)
        return poller != nullptr ? poller : timer;
    return timer->waiting_since_step < poller->waiting_since_step ? timer : poller;
}

// Code moves by whole pages, so the offset in a page is the same in every run.
std::uint16_t opaque_site_of(const Point& point) {
    return reinterpret_cast<std::uintptr_t>(point.site) % 4096;
}

} // namespace

void describe_next_step(Thread& thread) {
    // Calls of one rank may all conflict.
    const std::uint64_t location = thread.next.location != 0
                                       ? thread.next.location
                                       : static_cast<std::uint64_t>(thread.id.rank());
    thread.candidate = {thread.id, job->slot_of(thread), opaque_site_of(thread.next),
                        thread.next.kind != PointKind::read, location};
}

std::span<const strategy::Candidate> gather_candidates(const Thread& self) {
    const std::uint64_t step = block->outcome.profile.steps;
    gathered.size = 0;
    Leaders leaders;
    Thread* overdue = nullptr;
    std::size_t slot = job->slot_of(self);
    for (std::size_t seen = 0; seen < job->slots_used; ++seen) {
        Thread& thread = job->threads[slot];
        slot = slot + 1 == job->slots_used ? 0 : slot + 1;
        const Standing standing = standing_of(thread);
        if (standing == Standing::out)
            continue;
        leaders.consider(thread, standing);
        if (standing <= Standing::waiting ||
            (standing == Standing::timer && may_wake_early(thread)))
            gathered.push(thread.candidate);
        const bool could_run = standing <= Standing::idle ||
                               (standing == Standing::timer && thread.deadline_ns <= job->now_ns &&
                                step - thread.waiting_since_step > expired_timer_steps);
        if (overdue == nullptr && could_run &&
            (thread.overdue || has_lost_patience(thread) ||
             step - thread.waiting_since_step > starvation_steps))
            overdue = &thread;
    }
    if (overdue != nullptr) {
        gathered.size = 0;
        gathered.push(overdue->candidate);
        return gathered.view();
    }

    const Thread* first = leaders[Standing::active] != nullptr    ? leaders[Standing::active]
                          : leaders[Standing::waiting] != nullptr ? leaders[Standing::waiting]
                                                                  : default_among_idle(leaders);
    if (first == nullptr)
        return {};
    if (leaders[Standing::active] == nullptr && may_keep_baton(self, *first))
        first = &self;
    const auto place = static_cast<std::size_t>(
        std::ranges::find(gathered.view(), first->id, &strategy::Candidate::id) -
        gathered.view().begin());
    if (place == gathered.size)
        gathered.push(first->candidate);
    std::swap(gathered.items[0], gathered.items[place]);
    return gathered.view();
}

void admit(Thread& thread) {
    if (standing_of(thread) == Standing::timer && thread.deadline_ns > job->now_ns) {
        if (gathered.items[0].id != thread.id)
            job->skew_ns += thread.deadline_ns - job->now_ns;
        job->now_ns = thread.deadline_ns;
    }
    if (thread.state == ThreadState::patient) {
        thread.impatience =
            has_lost_patience(thread) ? std::min(thread.impatience + 1, impatience_max) : 0;
        thread.patient_since_step = 0;
    }
    thread.state = ThreadState::runnable;
    thread.overdue = false;
}

} // namespace mpirepro::agent
