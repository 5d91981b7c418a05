// Waiting: poll for a while, then sleep on the doorbell.
#include "control/seams.hpp"
#include "control/wildcards.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"
#include "transport/doorbell.hpp"
#include "transport/transport.hpp"

#include <algorithm>
#include <chrono>
#include <sched.h>

namespace minimpi {
namespace {

// About the time of a short message's round trip. Under a scheduler, poll_then_sleep adds a poll.
constexpr int brief_polls = 64;
constexpr int polls_under_control = 1;
// A loop of tests cannot sleep, so it now and then lets in a rank that was put on its core.
constexpr unsigned idle_polls_per_yield = 256;
// As long as a dozen sleeps and wake-ups take, and far less than another job's time slice.
constexpr std::chrono::microseconds linger_time{250};

// Lingering wins only while the awaited rank gets to run. If other jobs use the cores, spinning
// keeps that rank out and a yield gives away a whole time slice, whereas a sleeper is woken at
// once. So each time that lingering runs out, more of the following waits go without it.
class Lingering {
public:
    bool is_worth_trying() {
        waits_to_skip_ = std::max(waits_to_skip_ - 1, 0);
        return waits_to_skip_ == 0;
    }
    void paid_off() { penalty_ -= (penalty_ + forgiveness - 1) / forgiveness; }
    void ran_out() { waits_to_skip_ = penalty_ = std::min(4 * penalty_ + 1, penalty_max); }

private:
    static constexpr int penalty_max = 2048;
    static constexpr int forgiveness = 32;

    int penalty_ = 0;
    int waits_to_skip_ = 0;
};

Lingering lingering;
bool shares_core = false; // with the job's own ranks or threads
unsigned idle_polls = 0;

bool has_core_to_itself() {
    cpu_set_t cores;
    return !process.threaded && sched_getaffinity(0, sizeof cores, &cores) == 0 &&
           CPU_COUNT(&cores) >= process.size;
}

enum class Polled : std::uint8_t { in_vain, with_work, until_done };

Polled poll_up_to(int polls, FunctionRef<bool()> done) {
    for (; polls > 0; --polls) {
        const bool worked = progress();
        if (done())
            return Polled::until_done;
        const Unlocked for_other_threads;
        if (worked)
            return Polled::with_work;
    }
    return Polled::in_vain;
}

void yield_core() {
    const Unlocked for_other_threads;
    sched_yield();
}

Polled linger(FunctionRef<bool()> done) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline = Clock::now() + linger_time;
    for (;;) {
        if (shares_core)
            yield_core();
        if (Clock::now() > deadline) {
            lingering.ran_out();
            return Polled::in_vain;
        }
        const Polled result = poll_up_to(shares_core ? 1 : brief_polls, done);
        if (result != Polled::in_vain) {
            lingering.paid_off();
            return result;
        }
    }
}

Polled poll_for_a_while(FunctionRef<bool()> done) {
    if (control::attached())
        return poll_up_to(polls_under_control, done);
    const Polled result = poll_up_to(shares_core ? 1 : brief_polls, done);
    return result == Polled::in_vain && lingering.is_worth_trying() ? linger(done) : result;
}

} // namespace

void tune_waiting() {
    shares_core = !control::attached() && !has_core_to_itself();
}

bool poll_once() {
    if (progress())
        return true;
    if (!control::attached() && (shares_core || ++idle_polls % idle_polls_per_yield == 0))
        yield_core();
    return false;
}

void wake_local_threads() {
    if (process.threaded) [[unlikely]]
        transport::ring_doorbell(process.rank);
}

bool poll_then_sleep(FunctionRef<bool()> done, NameAwaited name_awaited,
                     control::Patience patience) {
    const transport::Sleeper sleeper;
    if (progress() || done())
        return false;
    if (control::attached()) {
        name_awaited();
        if (control::wildcard_can_match())
            patience = control::Patience::until_quiet;
    }
    const Unlocked while_asleep;
    return sleeper.sleep(patience);
}

void wait_until(FunctionRef<bool()> done, NameAwaited name_awaited) {
    while (!done()) {
        const Polled result = poll_for_a_while(done);
        if (result == Polled::until_done)
            return;
        if (result == Polled::in_vain &&
            poll_then_sleep(done, name_awaited, control::Patience::until_rung))
            control::resolve_wildcard();
    }
}

} // namespace minimpi
