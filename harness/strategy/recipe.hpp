// What the harness tells the agent about how to choose in one run.
#pragma once

#include "schedule/decision.hpp"

#include <array>
#include <cstdint>

namespace mpirepro {

enum class StrategyKind : std::uint8_t {
    replay, // with no decisions, the default schedule
    replay_buffered,
    nothing_buffers,
    everything_late,
    random_options,
    sparse,
    partial_order,
    weighted_walk,
    priority_changes,
    starve_rank,
    guided,
    pauses,
};

// How much there was to decide in an earlier run.
struct Profile {
    static constexpr std::size_t threads = 64; // further threads share these rows
    static constexpr std::size_t site_classes = 8;

    std::uint64_t steps = 0;
    std::array<std::uint64_t, decision_kinds> choices{};
    std::array<std::array<std::uint32_t, site_classes>, threads> steps_by_thread{};
};

struct Recipe {
    StrategyKind kind = StrategyKind::replay;
    std::uint64_t seed = 0;
    std::uint64_t first_step = 0; // the default schedule runs until here
    Profile profile;
};

} // namespace mpirepro
