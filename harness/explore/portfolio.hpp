// The seeded search: the default schedule, the extremes, and then each random strategy in turn.
#pragma once

#include "explore/planner.hpp"
#include "explore/shard.hpp"

#include <set>

namespace mpirepro {

class Portfolio : public Planner {
public:
    // With a guide, the search starts from that schedule and keeps coming back to it.
    explicit Portfolio(std::uint64_t seed, const Schedule* guide = nullptr);

    // Before the first batch: plans only this shard's part of the first so many runs.
    void restrict_to(const Shard& shard, std::uint64_t runs);
    // Before the first batch: after the opening runs, only these take turns.
    void use_only(const std::vector<StrategyKind>& strategies) { rotation_ = strategies; }
    const ShardTally& shard_tally() const { return shard_tally_; }

    std::vector<RunRequest> next_batch() override;
    void learn(const RunRequest& request, const RunResult& result) override;
    std::uint64_t number_of_last(std::uint64_t /*made*/) const override { return learnt_; }

private:
    RunRequest request_for(std::uint64_t index) const;

    std::uint64_t seed_;
    std::vector<StrategyKind> rotation_;
    std::vector<Decision> guide_;
    Shard shard_;
    ShardTally shard_tally_;
    // These three count the runs of all shards.
    std::uint64_t runs_max_ = ~std::uint64_t{0};
    std::uint64_t planned_ = 0;
    std::uint64_t learnt_ = 0;
    std::set<Site> shared_sites_;
    Profile profile_;
    bool has_passing_profile_ = false;
    std::uint64_t longest_pass_steps_ = 0;
};

} // namespace mpirepro
