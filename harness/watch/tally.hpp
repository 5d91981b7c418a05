// Runs a command again and again, and counts its failures by signature.
#pragma once

#include "watch/watch_run.hpp"

#include <functional>

namespace mpirepro {

struct FailureGroup {
    WatchedRun example;
    std::uint64_t example_number = 0; // from 1
    std::uint64_t runs = 0;

    const Signature& signature() const { return example.failures.front(); }
};

struct WatchTally {
    std::uint64_t runs = 0;
    std::uint64_t failed_runs = 0;
    std::uint64_t unknown_runs = 0;
    std::vector<FailureGroup> groups;    // the commonest first
    std::optional<WatchedRun> undecided; // the first
    std::string stacks_missing;
    int left_running = 0; // the most of any run
    double seconds = 0;

    Verdict verdict() const;
    void add(WatchedRun run);
};

// `go_on` is asked after each run.
WatchTally watch_repeatedly(const WatchOptions& options, std::uint64_t runs,
                            const std::function<bool(const WatchTally&)>& go_on);

struct RateInterval {
    double low;
    double high;
};

// Wilson's score interval, at 95%.
RateInterval wilson_interval(std::uint64_t hits, std::uint64_t runs);

// A failure this common would have shown in so many runs, with a probability of 95%.
double rate_ruled_out(std::uint64_t clean_runs);

} // namespace mpirepro
