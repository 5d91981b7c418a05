// A whole search of one job, from the first run to the confirmed failures.
#pragma once

#include "explore/reproduction.hpp"
#include "explore/shard.hpp"

namespace mpirepro {

struct ExploreOptions {
    std::uint64_t seed = 1;
    std::vector<StrategyKind> strategies; // to take turns in place of the default ones
    Budget budget;
    bool shrinks = true;
    bool keep_going = false;
    bool exhaustive = false;
    const Schedule* guide = nullptr;
    Shard shard; // of the budget's schedules; not for an exhaustive search
    // With this, the search goes on past other failures, and reports one only if it finds no
    // better.
    std::function<bool(const RunResult&, bool inspected)> wanted;
    std::function<void(std::uint64_t)> on_progress;
};

// What an exhaustive search got through.
struct Coverage {
    std::uint64_t behaviours = 0;
    std::string gap; // why that may not be all of them, or empty
};

struct Exploration {
    Verdict verdict = Verdict::unknown;
    std::string reason; // for `unknown`
    Tally tally;
    double seconds = 0;
    std::vector<Reproduction> failures;    // each of another kind or place
    std::optional<Reproduction> undecided; // where the run behind `reason` stood
    std::optional<Coverage> coverage;
    std::vector<std::string> writes_elsewhere;
    std::optional<ShardTally> shard; // the tally then counts only the shard's own runs

    bool exhausted() const { return coverage && coverage->gap.empty(); }
};

Exploration explore(Workers& workers, const ExploreOptions& options);

} // namespace mpirepro
