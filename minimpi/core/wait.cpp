// Waiting: poll for a while, then sleep on the doorbell.
#include "control/seams.hpp"
#include "control/wildcards.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"
#include "transport/doorbell.hpp"
#include "transport/transport.hpp"

#include <sched.h>

namespace minimpi {
namespace {

// With a core to itself, a rank spins for about as long as a few dozen sleeps and wake-ups take.
constexpr int polls_on_own_core = 30'000;
constexpr int polls_on_shared_core = 30;
// poll_then_sleep makes it two.
constexpr int polls_under_control = 1;

int idle_polls_max = polls_on_shared_core;
bool yields_between_polls = false;

bool has_core_to_itself() {
    cpu_set_t cores;
    return !process.threaded && sched_getaffinity(0, sizeof cores, &cores) == 0 &&
           CPU_COUNT(&cores) >= process.size;
}

bool poll_for_a_while(FunctionRef<bool()> done) {
    for (int idle_polls = 0; idle_polls < idle_polls_max;) {
        const bool worked = progress();
        if (done())
            return true;
        idle_polls = worked ? 0 : idle_polls + 1;
        const Unlocked for_other_threads;
        if (yields_between_polls && !worked)
            sched_yield();
    }
    return false;
}

} // namespace

void tune_waiting() {
    if (control::attached())
        idle_polls_max = polls_under_control;
    else if (has_core_to_itself())
        idle_polls_max = polls_on_own_core;
    else
        yields_between_polls = true;
}

void poll_once() {
    if (!progress() && yields_between_polls) {
        const Unlocked for_other_threads;
        sched_yield();
    }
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
    while (!done() && !poll_for_a_while(done))
        if (poll_then_sleep(done, name_awaited, control::Patience::until_rung))
            control::resolve_wildcard();
}

} // namespace minimpi
