// One fully logged run of single-threaded ranks, as operations and what matched what.
#pragma once

#include "explore/logged_choices.hpp"

#include <optional>

namespace mpirepro {

struct TracedOperation {
    agent::OperationView view;
    std::size_t started_at = 0; // positions in the log
    std::optional<std::size_t> matched_at;
    std::optional<std::size_t>
        partner;                  // the send or receive that it matched, or the send that it probed
    std::optional<Decision> hold; // the decision that would make it wait for other ranks
    std::size_t finish_tick = ~std::size_t{0}; // on its rank's own clock
    std::vector<std::size_t> clock; // for a send: each rank's last tick that it depends on

    int rank() const { return view.thread.rank(); }
    bool is_send() const {
        return view.what.kind <= minimpi::control::Operation::Kind::buffered_send;
    }
};

struct TracedStep {
    std::size_t operation;
    bool finishes; // else it starts
};

struct TracedChoice {
    LoggedChoice logged;
    std::size_t position; // in the log
    std::optional<std::size_t> operation;
};

// Points into the events, which must outlive it.
struct Trace {
    Trace(std::span<const agent::Event> events, int ranks);

    // Ranks whose message this wildcard receive or probe might have got by waiting longer.
    std::vector<Label> later_senders(const TracedChoice& choice) const;

    std::vector<TracedOperation> operations;
    std::vector<std::vector<TracedStep>> steps; // of each rank
    std::vector<TracedChoice> choices;
};

} // namespace mpirepro
