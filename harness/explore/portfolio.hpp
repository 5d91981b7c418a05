// The seeded search: the default schedule, the extremes, and then each random strategy in turn.
#pragma once

#include "explore/planner.hpp"

#include <set>

namespace mpirepro {

class Portfolio : public Planner {
public:
    // With a guide, the search starts from that schedule and keeps coming back to it.
    explicit Portfolio(std::uint64_t seed, const Schedule* guide = nullptr);

    std::vector<RunRequest> next_batch() override;
    void learn(const RunRequest& request, const RunResult& result) override;

private:
    RunRequest request_for(std::uint64_t index) const;

    std::uint64_t seed_;
    std::vector<Decision> guide_;
    std::uint64_t planned_ = 0;
    std::set<Site> shared_sites_;
    Profile profile_;
    bool has_passing_profile_ = false;
    std::uint64_t longest_pass_steps_ = 0;
};

} // namespace mpirepro
