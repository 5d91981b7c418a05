// The commits between a good and a bad one, as a graph.
#include "bisect/history.hpp"

namespace mpirepro {

History::History(std::vector<std::vector<std::size_t>> parents)
    : parents_(std::move(parents)), children_(size()), merged_in_(size()) {
    for (std::size_t commit = 0; commit < size(); ++commit) {
        for (const std::size_t parent : parents_[commit])
            children_[parent].push_back(commit);
        if (parents_[commit].size() < 2)
            continue;
        const std::vector<bool> after = contained_in(commit);
        const std::vector<bool> before = contained_in(parents_[commit].front());
        for (std::size_t other = 0; other < commit; ++other)
            if (after[other] && !before[other])
                merged_in_[commit].push_back(other);
    }
}

std::vector<bool> History::contained_in(std::size_t commit) const {
    std::vector<bool> contained(size());
    contained[commit] = true;
    for (std::size_t child = commit; child > 0; --child)
        if (contained[child])
            for (const std::size_t parent : parents_[child])
                contained[parent] = true;
    return contained;
}

std::vector<double> History::sums_over_contained(const std::vector<double>& weights) const {
    std::vector<double> sums = weights;
    for (std::size_t commit = 1; commit < size(); ++commit) {
        sums[commit] += sums[parents_[commit].front()];
        for (const std::size_t other : merged_in_[commit])
            sums[commit] += weights[other];
    }
    return sums;
}

} // namespace mpirepro
