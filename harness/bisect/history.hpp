// The commits between a good and a bad one, as a graph.
#pragma once

#include <cstddef>
#include <vector>

namespace mpirepro {

// Commits are numbered so that parents come first. Commit 0 stands for the good commit and all
// before it, and the last is the bad one.
class History {
public:
    // The parents of each commit. Every commit but 0 has at least one.
    explicit History(std::vector<std::vector<std::size_t>> parents);

    std::size_t size() const { return parents_.size(); }
    const std::vector<std::size_t>& children_of(std::size_t commit) const {
        return children_[commit];
    }

    // The commit and its ancestors.
    std::vector<bool> contained_in(std::size_t commit) const;

    // For each commit, the sum of `weights` over all that it contains.
    std::vector<double> sums_over_contained(const std::vector<double>& weights) const;

private:
    std::vector<std::vector<std::size_t>> parents_;
    std::vector<std::vector<std::size_t>> children_;
    std::vector<std::vector<std::size_t>>
        merged_in_; // what a commit adds to its first parent, but itself
};

} // namespace mpirepro
