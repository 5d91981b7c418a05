// Which commit is guilty, and which is best to test next, by Bayesian inference.
//
// The model: one commit brought the failure. Each run of a commit that contains it fails with one
// unknown probability, and no other commit ever fails in that way.
#pragma once

#include "bisect/history.hpp"

#include <cstdint>
#include <optional>

namespace mpirepro {

enum class Observation : std::uint8_t { pass, fail, skip };

class Inference {
public:
    // A little over the 99% that is promised, since real failures follow the model only roughly.
    static constexpr double confidence_needed = 0.995;

    explicit Inference(History history);

    void observe(std::size_t commit, Observation observation);

    // Empty once nothing more can be learned. A change of commit costs as much as `build_cost`
    // runs.
    std::optional<std::size_t> next_commit(std::size_t built, double build_cost) const;

    struct Answer {
        std::vector<std::size_t> commits; // the fewest that together reach the confidence needed
        double confidence = 0;
    };
    Answer answer() const;

    double failure_rate() const;

private:
    void update_beliefs();
    bool is_settled() const;
    double skip_penalty(std::size_t commit) const;

    History history_;
    std::uint64_t failures_ = 0;
    std::vector<std::uint64_t> passes_if_guilty_; // passes of the commits that contain each
    std::vector<bool> cleared_;                   // a commit without it has failed
    std::vector<std::size_t> skipped_;
    std::vector<double> guilt_;       // the probability of each commit
    std::vector<double> rate_belief_; // and of each candidate rate
};

} // namespace mpirepro
