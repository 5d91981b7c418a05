// Which threads may run next, and which one does by default. Fairness and timers live here.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

// After this many fruitless turns, a thread runs only when no other has anything to do.
inline constexpr std::uint64_t idle_turns_max = 8;

// The default comes first. Empty when nothing can ever run again.
std::span<const strategy::Candidate> gather_candidates(const Thread& self);

// Makes the chosen thread runnable, and moves the clock to the end of its sleep.
void admit(Thread& thread);

// Code moves by whole pages, so the offset in a page is the same in every run.
inline std::uint8_t site_class_of(const Point& point) {
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(point.site) % 4096;
    return static_cast<std::uint8_t>(mix(0, offset) % Profile::site_classes);
}

} // namespace mpirepro::agent
