// Notices a thread that keeps finding the same values in the same places, and makes it give way.
//
// It goes by counts and by equality of addresses alone, so it acts at the same access in every run.
#include "agent/spin_watch.hpp"

#include "agent/scheduler.hpp"
#include "agent/system.hpp"

#include <cstring>

namespace mpirepro::agent {
namespace {

// Working code changes something at once, so it is watched only now and then.
constexpr std::uint32_t accesses_between_watches = 256;
constexpr std::uint32_t revisits_of_a_spin = 32;
// For a loop that waits while it also changes memory.
constexpr std::uint32_t time_slice_accesses = 1U << 16U;

// An address is read only on its second visit, so that a wild one faults in the program itself.
constexpr std::uint64_t unread = 0x9e3779b97f4a7c15;

struct Sighting {
    const void* address;
    std::uint64_t value;
};

struct SpinWatch {
    std::uint32_t accesses;
    std::uint32_t unwatched;
    std::uint32_t revisits;
    const void* anchor; // the one site in the loop at which it gives way
    List<Sighting, 24> seen;
};

struct WatchedThread {
    SpinWatch watch;
    List<const void*, 64> points; // the first sites at which it was a scheduling point
};
std::array<WatchedThread, strategy::threads_max>* watches = nullptr;

void start_afresh(SpinWatch& watch, std::uint32_t accesses) {
    if (watch.anchor != nullptr)
        note_progress();
    watch = {.accesses = accesses};
}

// The value before the access. A write that changes it shows on the next visit.
bool is_unchanged(SpinWatch& watch, const void* address, std::size_t size) {
    const auto seen = std::ranges::find(watch.seen.view(), address, &Sighting::address);
    if (seen == watch.seen.view().end()) {
        watch.revisits = 0; // a loop that moves on through memory, as along a string, is at work
        return watch.seen.push({address, unread});
    }
    std::uint64_t value = 0;
    std::memcpy(&value, address, std::min(size, sizeof value));
    const std::uint64_t before = std::exchange(seen->value, value);
    ++watch.revisits;
    return before == value || before == unread;
}

} // namespace

void map_spin_watches() {
    watches = map_shared<std::array<WatchedThread, strategy::threads_max>>();
}

void reset_spin_watch(const Thread& thread) {
    (*watches)[job->slot_of(thread)] = {};
}

void align_spin_watch(const Thread& self, const void* site) {
    auto& [watch, points] = (*watches)[job->slot_of(self)];
    if (!points.full() && std::ranges::count(points.view(), site) == 0) {
        points.push(site);
        start_afresh(watch, 0);
    }
}

void watch_for_spinning(Thread& self, const void* address, std::size_t size, const void* site) {
    SpinWatch& watch = (*watches)[job->slot_of(self)].watch;
    if (++watch.accesses % time_slice_accesses == 0) {
        self.state = ThreadState::yielding;
        reach(self, {PointKind::read, site, 0});
    }
    if (watch.unwatched < accesses_between_watches) {
        ++watch.unwatched;
        return;
    }
    if (!is_unchanged(watch, address, size)) {
        start_afresh(watch, watch.accesses);
        return;
    }
    if (watch.revisits < revisits_of_a_spin)
        return;
    if (watch.anchor == nullptr || watch.revisits > 4 * revisits_of_a_spin)
        watch.anchor = site;
    if (site == watch.anchor) {
        watch.revisits = 0;
        reach_idle(self, site);
    }
}

} // namespace mpirepro::agent
