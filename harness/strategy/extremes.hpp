// The two ends of what MPI allows, which chance alone would seldom reach.
#pragma once

#include "strategy/strategy.hpp"

namespace mpirepro::strategy {

// Every send waits for its receive, and every collective for all members.
class NothingBuffers : public Strategy {
public:
    Label pick_option(const Place& place, std::span<const Label> options) override {
        switch (place.kind) {
        case DecisionKind::send_buffers: return minimpi::control::no;
        case DecisionKind::collective_synchronises: return minimpi::control::yes;
        default: return options.front();
        }
    }
};

// Data lands as late as it may, tests say "not yet", and the newest message wins.
class EverythingLate : public Strategy {
public:
    Label pick_option(const Place& place, std::span<const Label> options) override {
        switch (place.kind) {
        case DecisionKind::send_buffers:
        case DecisionKind::collective_synchronises: return options.front();
        default: return options.back();
        }
    }
};

} // namespace mpirepro::strategy
