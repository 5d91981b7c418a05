// Finds out that two ranks share a core, and parts them.
#include "core/placement.hpp"

#include "core/process.hpp"
#include "transport/segment.hpp"

#include <algorithm>
#include <chrono>
#include <sched.h>

namespace minimpi {
namespace {

using std::chrono::steady_clock;
using namespace std::chrono_literals;

// A yield that takes longer has let another thread run.
constexpr auto idle_yield_time_max = 1500ns;

// If the other cores are busy, Linux will undo a move. So moves that follow closely grow rarer.
class MoveLimit {
public:
    bool allows(steady_clock::time_point now) const { return now - last_move_ > pause_; }
    void moved(steady_clock::time_point now) {
        pause_ = now - last_move_ > 4 * pause_ ? pause_min : std::min(2 * pause_, pause_max);
        last_move_ = now;
    }

private:
    static constexpr steady_clock::duration pause_min = 4ms;
    static constexpr steady_clock::duration pause_max = 1s;

    steady_clock::time_point last_move_;
    steady_clock::duration pause_ = pause_min;
};

MoveLimit move_limit;

void show_core(int core) {
    std::atomic<std::int32_t>& shown = transport::last_core_of(process.rank);
    if (shown.load(std::memory_order_relaxed) != core + 1)
        shown.store(core + 1, std::memory_order_relaxed);
}

cpu_set_t cores_of_other_ranks() {
    cpu_set_t cores{};
    for (int rank = 0; rank < process.size; ++rank)
        if (const int shown = transport::last_core_of(rank).load(std::memory_order_relaxed);
            shown > 0 && rank != process.rank)
            CPU_SET(shown - 1, &cores);
    return cores;
}

bool leave_core_of_other_rank() {
    const cpu_set_t taken = cores_of_other_ranks();
    cpu_set_t allowed, vacant;
    if (!CPU_ISSET(sched_getcpu(), &taken) || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return false;
    CPU_XOR(&vacant, &allowed, &taken);
    CPU_AND(&vacant, &vacant, &allowed);
    show_core(-1); // or the other rank would leave too
    if (sched_setaffinity(0, sizeof vacant, &vacant) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
    show_core(sched_getcpu());
    return true;
}

steady_clock::duration timed_yield() {
    const Unlocked for_other_threads;
    const steady_clock::time_point start = steady_clock::now();
    sched_yield();
    return steady_clock::now() - start;
}

} // namespace

bool yield_and_spread_out() {
    show_core(sched_getcpu());
    if (timed_yield() <= idle_yield_time_max)
        return false;
    if (const auto now = steady_clock::now(); move_limit.allows(now) && leave_core_of_other_rank())
        move_limit.moved(now);
    return true;
}

} // namespace minimpi
