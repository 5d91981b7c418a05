// Waiting: poll for a while, then sleep on the doorbell.
#include "control/seams.hpp"
#include "control/wildcards.hpp"
#include "core/placement.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"
#include "transport/doorbell.hpp"
#include "transport/transport.hpp"

#include <algorithm>
#include <chrono>
#include <sched.h>

namespace minimpi {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::microseconds;

// A few round trips of a short message. Under a scheduler, poll_then_sleep adds a poll.
constexpr int brief_polls = 128;
constexpr int brief_peeks = 256;
constexpr int polls_under_control = 1;
// A loop of tests cannot sleep, so it now and then lets in a rank that was put on its core.
constexpr unsigned idle_polls_per_yield = 256;
// After this long, a yield between polls adds little to a wait.
constexpr microseconds time_before_yield{20};
// As long as a dozen sleeps and wake-ups take, and far less than another job's time slice.
constexpr microseconds linger_time{250};
// On a core that nobody else wants. Waking an idle core can take a twentieth of this.
constexpr microseconds linger_time_alone{1000};

// Lingering wins only while the awaited rank gets to run. If other jobs use the cores, spinning
// keeps that rank out and a yield gives away a whole time slice, whereas a sleeper is woken at
// once. So each time that lingering runs out on a shared core, more of the following waits go
// without it.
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
bool is_crowded = false;  // the job has more ranks than cores
bool shares_core = false; // so it seemed at the last yield
bool is_attention_shown = false;
unsigned idle_polls = 0;

enum class Polled : std::uint8_t { in_vain, with_work, until_done };

Polled poll_up_to(int polls, FunctionRef<bool()> done) {
    for (; polls > 0; --polls) {
        const bool worked = progress();
        if (done())
            return Polled::until_done;
        const Unlocked for_other_threads;
        if (worked)
            return Polled::with_work;
        relax_core();
    }
    return Polled::in_vain;
}

void yield_core() {
    if (is_crowded) {
        const Unlocked for_other_threads;
        sched_yield();
    } else {
        shares_core = yield_and_spread_out();
    }
}

void set_attention(bool polls) {
    if (is_attention_shown != polls) [[unlikely]]
        transport::show_attention(is_attention_shown = polls);
}

[[gnu::noinline]] Polled linger(FunctionRef<bool()> done) {
    set_attention(!shares_core);
    const Clock::time_point start = Clock::now();
    for (Clock::duration waited{};;) {
        if (shares_core || waited > time_before_yield)
            yield_core();
        waited = Clock::now() - start;
        if (waited > (shares_core ? linger_time : linger_time_alone)) {
            if (shares_core)
                lingering.ran_out();
            // A thread that keeps the core so long is not taking turns with this one.
            shares_core = is_crowded;
            set_attention(false);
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
    cpu_set_t cores;
    shares_core = is_crowded = !control::attached() &&
                               sched_getaffinity(0, sizeof cores, &cores) == 0 &&
                               CPU_COUNT(&cores) < process.size;
}

bool may_spin() {
    return !control::attached() && !shares_core && !process.threaded;
}

int peeks_before_waiting() {
    return may_spin() ? brief_peeks : 1;
}

bool has_own_core() {
    return !is_crowded;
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

[[gnu::noinline]] void wait_until(FunctionRef<bool()> done, NameAwaited name_awaited) {
    while (!done()) {
        const Polled result = poll_for_a_while(done);
        if (result == Polled::until_done)
            break;
        if (result == Polled::in_vain &&
            poll_then_sleep(done, name_awaited, control::Patience::until_rung))
            control::resolve_wildcard();
    }
    set_attention(false);
}

} // namespace minimpi
