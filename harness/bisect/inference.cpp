// Which commit is guilty, and which is best to test next, by Bayesian inference.
#include "bisect/inference.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace mpirepro {
namespace {

// The rates run from 1 down to about one in a thousand, in equal ratios.
constexpr std::size_t rate_count = 48;
constexpr double rate_ratio = 0.865;
constexpr double prior_of_always_failing = 0.3;
constexpr int repeats_considered_max = 1024;
constexpr double negligible = 1e-9;

double rate_at(std::size_t index) {
    return std::pow(rate_ratio, static_cast<double>(index));
}

double entropy_of(double probability) {
    return probability <= 0 || probability >= 1
               ? 0
               : -probability * std::log2(probability) -
                     (1 - probability) * std::log2(1 - probability);
}

void normalise(std::vector<double>& weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights)
        weight /= total;
}

// Running a commit until it fails, at most `repeats` times, if it does contain the bug.
struct Trial {
    double repeats;
    double shows = 0;
    double expected_runs = 0;
};

std::vector<Trial> trials_under(const std::vector<double>& rate_belief) {
    std::vector<Trial> trials;
    for (int repeats = 1; repeats <= repeats_considered_max; repeats *= 2) {
        Trial& trial = trials.emplace_back(Trial{static_cast<double>(repeats)});
        for (std::size_t index = 0; index < rate_count; ++index) {
            const double shows = 1 - std::pow(1 - rate_at(index), repeats);
            trial.shows += rate_belief[index] * shows;
            trial.expected_runs += rate_belief[index] * shows / rate_at(index);
        }
    }
    return trials;
}

// Bits learned about the guilty commit for each run's worth of cost, with the best repeat count.
double yield_of(double contains_bug, double fixed_cost, const std::vector<Trial>& trials) {
    double best = 0;
    for (const Trial& trial : trials) {
        const double bits =
            entropy_of(contains_bug * trial.shows) - contains_bug * entropy_of(trial.shows);
        const double runs = contains_bug * trial.expected_runs + (1 - contains_bug) * trial.repeats;
        best = std::max(best, bits / (fixed_cost + runs));
    }
    return best;
}

} // namespace

Inference::Inference(History history)
    : history_(std::move(history)), passes_if_guilty_(history_.size()), cleared_(history_.size()) {
    update_beliefs();
}

void Inference::observe(std::size_t commit, Observation observation) {
    if (observation == Observation::skip) {
        skipped_.insert(std::ranges::lower_bound(skipped_, commit), commit);
        return;
    }
    const std::vector<bool> contained = history_.contained_in(commit);
    failures_ += observation == Observation::fail ? 1 : 0;
    for (std::size_t other = 0; other < history_.size(); ++other) {
        if (observation == Observation::pass && contained[other])
            ++passes_if_guilty_[other];
        if (observation == Observation::fail && !contained[other])
            cleared_[other] = true;
    }
    update_beliefs();
}

// The likelihood of a commit and a rate r is r^failures (1 - r)^passes_if_guilty.
void Inference::update_beliefs() {
    std::map<std::uint64_t, double> commits_with_passes;
    for (std::size_t commit = 0; commit < history_.size(); ++commit)
        if (!cleared_[commit])
            ++commits_with_passes[passes_if_guilty_[commit]];
    const auto log_weight = [&](std::uint64_t passes, std::size_t index) {
        const double prior =
            index == 0 ? prior_of_always_failing : (1 - prior_of_always_failing) / (rate_count - 1);
        return std::log(prior) + static_cast<double>(failures_) * std::log(rate_at(index)) +
               (passes == 0 ? 0 : static_cast<double>(passes) * std::log(1 - rate_at(index)));
    };
    double largest = -HUGE_VAL;
    for (std::size_t index = 0; index < rate_count; ++index)
        largest = std::max(largest, log_weight(commits_with_passes.begin()->first, index));

    std::map<std::uint64_t, double> weight_of_passes;
    rate_belief_.assign(rate_count, 0);
    for (const auto& [passes, commits] : commits_with_passes)
        for (std::size_t index = 0; index < rate_count; ++index) {
            const double weight = std::exp(log_weight(passes, index) - largest);
            weight_of_passes[passes] += weight;
            rate_belief_[index] += commits * weight;
        }
    guilt_.assign(history_.size(), 0);
    for (std::size_t commit = 0; commit < history_.size(); ++commit)
        if (!cleared_[commit])
            guilt_[commit] = weight_of_passes[passes_if_guilty_[commit]];
    normalise(guilt_);
    normalise(rate_belief_);
}

// No test tells apart two commits that have the same nearest testable descendants.
bool Inference::is_settled() const {
    std::map<std::size_t, std::set<std::size_t>> nearest_testable;
    for (auto commit = skipped_.rbegin(); commit != skipped_.rend(); ++commit) {
        std::set<std::size_t>& nearest = nearest_testable[*commit];
        for (const std::size_t child : history_.children_of(*commit))
            if (const auto beyond = nearest_testable.find(child); beyond != nearest_testable.end())
                nearest.insert(beyond->second.begin(), beyond->second.end());
            else
                nearest.insert(child);
    }
    std::map<std::set<std::size_t>, double> guilt_of_group;
    for (const auto& [commit, nearest] : nearest_testable) {
        const double own = nearest.size() == 1 ? guilt_[*nearest.begin()] : 0;
        double& together = guilt_of_group.try_emplace(nearest, own).first->second;
        together += guilt_[commit];
        if (together >= confidence_needed)
            return true;
    }
    return std::ranges::max(guilt_) >= confidence_needed;
}

// What breaks one commit often breaks its neighbours.
double Inference::skip_penalty(std::size_t commit) const {
    const auto above = std::ranges::lower_bound(skipped_, commit);
    const double after = above != skipped_.end() ? 1.0 / static_cast<double>(*above - commit) : 0;
    const double before =
        above != skipped_.begin() ? 1.0 / static_cast<double>(commit - *(above - 1)) : 0;
    return 1 + (after + before) / 2;
}

std::optional<std::size_t> Inference::next_commit(std::size_t built, double build_cost) const {
    if (is_settled())
        return std::nullopt;
    const std::vector<double> contains_bug = history_.sums_over_contained(guilt_);
    const std::vector<Trial> trials = trials_under(rate_belief_);
    std::optional<std::size_t> best;
    double best_yield = negligible;
    for (std::size_t commit = 0; commit < history_.size(); ++commit) {
        if (contains_bug[commit] < negligible || contains_bug[commit] > 1 - negligible ||
            std::ranges::binary_search(skipped_, commit))
            continue;
        const double cost = commit == built ? 0 : build_cost * skip_penalty(commit);
        if (const double yield = yield_of(contains_bug[commit], cost, trials); yield > best_yield) {
            best_yield = yield;
            best = commit;
        }
    }
    return best;
}

Inference::Answer Inference::answer() const {
    std::vector<std::size_t> order(history_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t commit) { return guilt_[commit]; });
    Answer answer;
    double last_guilt = 1;
    // Commits that are equally likely are named together.
    for (const std::size_t commit : order) {
        if (answer.confidence >= confidence_needed && guilt_[commit] < last_guilt)
            break;
        answer.commits.push_back(commit);
        answer.confidence += last_guilt = guilt_[commit];
    }
    std::ranges::sort(answer.commits);
    answer.confidence = std::min(answer.confidence, 1.0);
    return answer;
}

double Inference::failure_rate() const {
    double mean = 0;
    for (std::size_t index = 0; index < rate_count; ++index)
        mean += rate_belief_[index] * rate_at(index);
    return mean;
}

} // namespace mpirepro
