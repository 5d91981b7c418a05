// Makes a planner's runs within a budget, and hands out the failing ones in order.
#pragma once

#include "explore/planner.hpp"
#include "explore/workers.hpp"

#include <chrono>
#include <limits>

namespace mpirepro {

struct Budget {
    std::uint64_t schedules = std::numeric_limits<std::uint64_t>::max();
    double seconds = std::numeric_limits<double>::infinity();
    // Such runs take long, and one is enough to rule out a pass.
    std::uint64_t undecided_runs = 3;
};

struct Tally {
    std::uint64_t schedules = 0;
    std::uint64_t failed = 0;
    std::uint64_t undecided = 0;
    bool instrumented = false;
    bool threaded = false;
    bool nothing_left = false; // the planner ended the search, not the budget
    std::array<bool, decision_kinds> kinds_varied{};
    std::vector<Misuse> warnings;
};

// A run, with all that it takes to repeat it.
struct Finding {
    std::uint64_t number = 0; // in the search, from 1
    std::vector<Site> shared_sites;
    RunResult result;
};

class Search {
public:
    Search(Workers& workers, Planner& planner, const Budget& budget);

    // Empty when the search is over.
    std::optional<Finding> next_failure();

    const Tally& tally() const { return tally_; }
    double seconds() const;
    const std::optional<Finding>& first_undecided() const { return first_undecided_; }

    // Called after each run, with the number made so far.
    std::function<void(std::uint64_t)> on_progress;

private:
    bool run_more();

    Workers& workers_;
    Planner& planner_;
    Budget budget_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Tally tally_;
    std::optional<Finding> first_undecided_;
    std::vector<RunRequest> batch_;
    std::size_t position_ = 0; // in the batch, of the first of `results_`
    std::deque<RunResult> results_;
};

} // namespace mpirepro
