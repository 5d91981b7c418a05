// Tries every behaviour of a small program, with partial-order reduction.
//
// Single-threaded ranks that meet only through messages behave alike under any order of steps,
// once it is fixed what each wildcard, probe, test and wait returns. So only those answers are
// enumerated. Each is given when nothing else can run, and a sender that turns up later adds a
// branch in which the call waits for it. See stalls.hpp for buffering.
#pragma once

#include "explore/portfolio.hpp"
#include "explore/trace.hpp"

#include <deque>
#include <memory>

namespace mpirepro {

class Exhaustive : public Planner {
public:
    Exhaustive(const Settings& settings, std::uint64_t seed);

    std::vector<RunRequest> next_batch() override;
    void learn(const RunRequest& request, const RunResult& result) override;

    std::uint64_t behaviours() const { return behaviours_; }
    // Why the reduction does not hold for this program, or empty. It then gets a seeded search.
    const std::string& gap() const { return gap_; }

private:
    struct Question;
    // An answer, under the answers to all earlier questions.
    struct Answer {
        std::shared_ptr<Question> question;
        Label label = 0;
    };
    struct Question {
        Answer before;
        Place place;
        std::set<Label> planned;
    };
    enum class Purpose : std::uint8_t { behaviour, variation, sample };
    struct Planned {
        Purpose purpose;
        Answer last;
    };

    void learn_behaviour(const Answer& last, const RunResult& result);
    void plan_variations(const Trace& trace, const std::vector<Decision>& answers);

    int ranks_;
    Portfolio portfolio_;
    std::uint64_t samples_left_;
    std::vector<Answer> branches_{Answer{}};
    std::deque<std::vector<Decision>> variations_;
    std::set<std::uint64_t> stalls_planned_;
    std::deque<Planned> in_progress_;
    std::uint64_t behaviours_ = 0;
    std::string gap_;
};

} // namespace mpirepro
