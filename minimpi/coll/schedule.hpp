// One rank's part in a collective, as rounds of steps. Writing it moves no data.
//
// Steps start in order. A copy or a combination is over at once; a message is over when its round
// ends. Empty blocks make no step, so no rank waits for data that does not exist.
#pragma once

#include "coll/step.hpp"
#include "comm/communicator.hpp"
#include "control/hooks.hpp"
#include "datatype/operation.hpp"

#include <memory>

namespace minimpi::coll {

// Up to this size, every block goes straight from the rank that has it to the ranks that need it.
inline constexpr int direct_ranks_max = 8;

// Keeps alive the datatypes and scratch memory that its steps use, but not the communicator.
class Schedule {
public:
    explicit Schedule(Communicator& communicator);
    Schedule(const Schedule&) = delete;
    Schedule& operator=(const Schedule&) = delete;

    void send(int peer, const Block& from);
    void receive(int peer, const Block& to);
    // Combines the message with `own` as it arrives, in the order of the two ranks. It needs a
    // kernel for the type, and `to` may overlap nothing that is being sent.
    void receive_and_combine(int peer, const Block& own, const Block& to);
    // A message without data.
    void signal(int peer) { add_message(Step(Step::Kind::send), peer); }
    void await_signal(int peer) { add_message(Step(Step::Kind::receive), peer); }
    void copy(const Block& from, const Block& to);
    // right = left op right
    void combine(const Block& left, const Block& right);
    void end_round() { steps_.emplace_back(Step::Kind::end_round); }

    // Uninitialised memory with the count and datatype of `shape`.
    Block scratch_like(const Block& shape);
    Block scratch_bytes(std::uint64_t bytes) { return scratch_like(block_of_bytes({}, bytes)); }

    bool is_scratch(const Block& block) const;
    std::size_t scratch_bytes_held() const;

    bool is_direct() const { return size <= direct_ranks_max; }
    // Says that this rank hears from all others, though not from each directly.
    void mark_synchronising() { synchronising_ = true; }
    // Whether the steps cannot end before every rank has entered the collective.
    bool synchronises() const;
    // The larger of what this rank sends and receives.
    std::uint64_t bytes_moved() const;

    std::vector<Step>& steps() { return steps_; }
    const std::vector<Step>& steps() const { return steps_; }

    Communicator& comm;
    const int rank;
    const int size; // of the group that peers are in: on an intercommunicator, the remote one
    Operator op;    // what combine applies
    int root = control::no_peer; // a world rank, only to describe the collective to a scheduler
    bool blocks_caller = false;
    bool stays_local = false; // not even a scheduler may make it synchronise

private:
    struct Scratch {
        std::unique_ptr<std::byte[]> memory;
        std::size_t bytes;
    };

    Step& add_message(Step&& step, int peer);

    std::vector<Step> steps_;
    std::vector<Scratch> scratch_;
    bool synchronising_ = false;
};

} // namespace minimpi::coll
