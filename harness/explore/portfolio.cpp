// The seeded search: the default schedule, the extremes, and then each random strategy in turn.
#include "explore/portfolio.hpp"

#include <bit>
#include <numeric>

namespace mpirepro {
namespace {

constexpr std::array opening{StrategyKind::replay, StrategyKind::nothing_buffers,
                             StrategyKind::everything_late};
// The shares follow from the table in docs/measurements.md.
constexpr std::array rotation{
    StrategyKind::weighted_walk,    StrategyKind::priority_changes, StrategyKind::random_options,
    StrategyKind::pauses,           StrategyKind::partial_order,    StrategyKind::weighted_walk,
    StrategyKind::sparse,           StrategyKind::priority_changes, StrategyKind::weighted_walk,
    StrategyKind::pauses,           StrategyKind::starve_rank,      StrategyKind::weighted_walk,
    StrategyKind::priority_changes, StrategyKind::partial_order,    StrategyKind::pauses,
    StrategyKind::weighted_walk};

constexpr std::uint64_t batch_runs_max = 128;
// A run is given up, as `unknown`, at this many times the steps of the longest that passed.
constexpr std::uint64_t runaway_factor = 100;
constexpr std::uint64_t runaway_steps_min = 1'000'000;

} // namespace

Portfolio::Portfolio(std::uint64_t seed, const Schedule* guide)
    : seed_(seed), rotation_(rotation.begin(), rotation.end()) {
    if (guide != nullptr) {
        guide_ = guide->decisions;
        shared_sites_.insert(guide->shared_sites.begin(), guide->shared_sites.end());
    }
}

RunRequest Portfolio::request_for(std::uint64_t index) const {
    RunRequest request{.recipe = {.seed = mix(mix(0, seed_), index), .profile = profile_},
                       .shared_sites = {shared_sites_.begin(), shared_sites_.end()}};
    if (longest_pass_steps_ > 0)
        request.busy_steps_max = std::max(runaway_steps_min, runaway_factor * longest_pass_steps_);
    if (!guide_.empty() && index % 2 == 0) {
        request.recipe.kind = index == 0 ? StrategyKind::replay : StrategyKind::guided;
        request.decisions = guide_;
        return request;
    }
    const std::uint64_t turn = guide_.empty() ? index : index / 2;
    if (turn < opening.size()) {
        request.recipe.kind = opening.at(turn);
        return request;
    }
    request.recipe.kind = rotation_.at((turn - opening.size()) % rotation_.size());
    // A run records only so many decisions, so in a long one they begin at a random step.
    if (std::accumulate(profile_.choices.begin(), profile_.choices.end(), std::uint64_t{0}) >
            agent::decisions_max &&
        request.recipe.kind != StrategyKind::sparse)
        request.recipe.first_step = Random(request.recipe.seed + 1).below(profile_.steps);
    return request;
}

void Portfolio::restrict_to(const Shard& shard, std::uint64_t runs) {
    shard_ = shard;
    runs_max_ = runs;
}

// Batches start small, because the first runs teach the most about what is shared. One ends
// wherever the search has doubled, which is after a common run.
std::vector<RunRequest> Portfolio::next_batch() {
    std::vector<RunRequest> batch;
    while (batch.size() < batch_runs_max && shard_.next_run(planned_) < runs_max_) {
        planned_ = shard_.next_run(planned_);
        batch.push_back(request_for(planned_++));
        if (std::has_single_bit(planned_))
            break;
    }
    return batch;
}

// The profile comes from common runs alone, so that all shards have the same. A shared access
// counts whichever run found it: to ignore it would hide the races on a rare path.
void Portfolio::learn(const RunRequest& /*request*/, const RunResult& result) {
    const std::uint64_t run = shard_.next_run(learnt_);
    learnt_ = run + 1;
    const bool is_common = Shard::is_common(run);
    const std::size_t known_sites = shared_sites_.size();
    shared_sites_.insert(result.found_sites.begin(), result.found_sites.end());
    const bool passed = result.verdict == Verdict::pass;
    if (is_common && (passed || !has_passing_profile_)) {
        profile_ = result.outcome.profile;
        has_passing_profile_ = passed;
    }
    if (passed)
        longest_pass_steps_ = std::max(longest_pass_steps_, result.outcome.profile.steps);

    ++(shard_.owns(run) ? shard_tally_.own_runs : shard_tally_.repeated_runs);
    if (shard_.owns(run) && result.verdict == Verdict::fail)
        ++shard_tally_.own_failed;
    shard_tally_.learnt_alone |= !is_common && shared_sites_.size() > known_sites;
}

} // namespace mpirepro
