// MPI's rules for the scripts of fixtures/scripted/scripted.c, tried in every order with no
// reduction.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace mpirepro::testing {

class BruteForce {
public:
    explicit BruteForce(std::vector<std::string> scripts) : scripts_(std::move(scripts)) {
        visit(State(scripts_.size()));
    }

    bool can_deadlock() const { return can_deadlock_; }
    // The ways to finish that differ in a match or in what a Waitany returned.
    std::size_t behaviours() const { return outcomes_.size(); }

private:
    static constexpr char any = '*';
    static constexpr char none = '-';

    struct Message {
        char to, tag;
        bool matched = false;
    };
    struct Receive {
        char from, tag;
        char sender = none;
        bool concluded = false;
    };
    enum class Phase : char { before, held, free };
    struct Rank {
        std::size_t position = 0;
        Phase phase = Phase::before;
        bool entered_broadcast = false;
        char last_source = '0';
        std::string picks;
        std::vector<Message> sent;
        std::vector<Receive> receives;
    };
    using State = std::vector<Rank>;

    static char name_of_rank(std::size_t rank) { return static_cast<char>('0' + rank); }

    static std::string outcome_of(const State& state) {
        std::string text;
        for (const Rank& rank : state) {
            for (const Receive& receive : rank.receives)
                text += receive.sender;
            text += ":" + rank.picks + "/";
        }
        return text;
    }

    static std::string key_of(const State& state) {
        std::string key = outcome_of(state);
        for (const Rank& rank : state)
            key += {static_cast<char>(rank.position), static_cast<char>(rank.phase)};
        return key;
    }

    void visit(const State& state) {
        if (!seen_.insert(key_of(state)).second)
            return;
        std::vector<State> successors;
        bool finished = true;
        for (std::size_t rank = 0; rank < state.size(); ++rank) {
            add_matches(state, rank, successors);
            if (state[rank].position < scripts_[rank].size()) {
                finished = false;
                add_steps(state, rank, successors);
            }
        }
        if (finished)
            outcomes_.insert(outcome_of(state));
        can_deadlock_ |= !finished && successors.empty();
        for (const State& next : successors)
            visit(next);
    }

    // Neither messages nor receives overtake their like.
    static void add_matches(const State& state, std::size_t rank, std::vector<State>& successors) {
        const std::vector<Receive>& receives = state[rank].receives;
        for (std::size_t sender = 0; sender < state.size(); ++sender) {
            const std::vector<Message>& sent = state[sender].sent;
            const auto fits = [&](const Receive& receive, const Message& message) {
                return receive.sender == none && !message.matched &&
                       message.to == name_of_rank(rank) &&
                       (receive.from == any || receive.from == name_of_rank(sender)) &&
                       (receive.tag == any || receive.tag == message.tag);
            };
            for (auto receive = receives.begin(); receive != receives.end(); ++receive) {
                const auto message = std::ranges::find_if(
                    sent, [&](const Message& other) { return fits(*receive, other); });
                if (message == sent.end() ||
                    std::any_of(receives.begin(), receive,
                                [&](const Receive& earlier) { return fits(earlier, *message); }))
                    continue;
                State& next = successors.emplace_back(state);
                next[rank].receives[static_cast<std::size_t>(receive - receives.begin())].sender =
                    name_of_rank(sender);
                next[sender].sent[static_cast<std::size_t>(message - sent.begin())].matched = true;
            }
        }
    }

    void add_steps(const State& state, std::size_t rank, std::vector<State>& successors) const {
        const Rank& now = state[rank];
        const char call = scripts_[rank][now.position];
        const auto step = [&](Phase phase) -> Rank& {
            Rank& next = successors.emplace_back(state)[rank];
            next.phase = phase;
            next.position += phase == Phase::before ? 3 : 0;
            return next;
        };
        const auto conclude = [&](std::size_t index) {
            if (now.receives[index].sender == none)
                return;
            Rank& next = step(Phase::before);
            next.receives[index].concluded = true;
            next.last_source = now.receives[index].sender;
            if (call == 'a')
                next.picks += name_of_rank(index);
        };
        const char peer = call == 'e' ? now.last_source : scripts_[rank][now.position + 1];
        const char tag = scripts_[rank][now.position + 2];
        const bool starts = now.phase == Phase::before;
        if (call == 'w' || call == 'a') {
            for (std::size_t index = 0; index < now.receives.size(); ++index)
                if (!now.receives[index].concluded) {
                    conclude(index);
                    if (call == 'w')
                        break;
                }
        } else if (call == 'r' || call == 'p' || call == 'i') {
            if (starts)
                step(call == 'i' ? Phase::before : Phase::held).receives.push_back({peer, tag});
            else
                conclude(now.receives.size() - 1);
        } else if (call == 'b' && starts) {
            step(Phase::held).entered_broadcast = true;
            step(Phase::free).entered_broadcast = true;
        } else if (call == 'b') {
            if (now.phase == Phase::held ? std::ranges::all_of(state, &Rank::entered_broadcast)
                                         : state[0].entered_broadcast)
                step(Phase::before);
        } else if (starts) {
            step(Phase::held).sent.push_back({peer, tag});
            if (call != 'y')
                step(Phase::before).sent.push_back({peer, tag});
        } else if (now.sent.back().matched) {
            step(Phase::before);
        }
    }

    std::vector<std::string> scripts_;
    std::set<std::string> seen_;
    std::set<std::string> outcomes_;
    bool can_deadlock_ = false;
};

} // namespace mpirepro::testing
