// Cuts a failing list of decisions down to those that matter.
#include "schedule/shrink.hpp"

#include <algorithm>

namespace mpirepro {
namespace {

class Shrinker {
public:
    Shrinker(Decisions decisions, const Attempt& attempt, const std::function<bool()>& may_go_on)
        : best_(std::move(decisions)), attempt_(attempt), may_go_on_(may_go_on) {}

    Decisions run() {
        for (std::size_t before = best_.size() + 1; best_.size() < before;) {
            before = best_.size();
            drop_kinds();
            drop_stretches();
            if (best_.size() == before)
                merge_switches();
            if (best_.size() == before)
                drop_pairs();
        }
        return best_;
    }

private:
    bool adopt(const Decisions& candidate) {
        if (candidate.size() >= best_.size() || !may_go_on_())
            return false;
        std::optional<Decisions> taken = attempt_(candidate);
        if (!taken || taken->size() >= best_.size())
            return false;
        best_ = std::move(*taken);
        return true;
    }

    Decisions without(std::size_t begin, std::size_t end) const {
        Decisions rest = best_;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(begin),
                   rest.begin() + static_cast<std::ptrdiff_t>(std::min(end, rest.size())));
        return rest;
    }

    // Thread switches are the most numerous and say the least, so they go first.
    void drop_kinds() {
        for (std::size_t kind = decision_kinds; kind-- > 0;) {
            Decisions rest = best_;
            std::erase_if(rest, [&](const Decision& decision) {
                return decision.place.kind == static_cast<DecisionKind>(kind);
            });
            adopt(rest);
        }
    }

    // From the end, since a cut there leaves all that comes before it as it was.
    void drop_stretches() {
        for (std::size_t length = (best_.size() + 1) / 2; length > 0 && may_go_on_(); length /= 2)
            for (std::size_t end = best_.size(); end > 0 && may_go_on_();) {
                const std::size_t begin = end - std::min(end, length);
                adopt(without(begin, end));
                end = std::min(begin, best_.size());
            }
    }

    // A switch to a thread that soon switches on can go to that third thread at once.
    void merge_switches() {
        for (std::size_t index = best_.size(); index-- > 1;) {
            if (index >= best_.size() || best_[index].place.kind != DecisionKind::next_thread ||
                best_[index - 1].place.kind != DecisionKind::next_thread)
                continue;
            Decisions merged = without(index, index + 1);
            merged[index - 1].value = best_[index].value;
            adopt(merged);
        }
    }

    // Two decisions can undo each other, as a switch away and the switch back do.
    void drop_pairs() {
        constexpr std::size_t decisions_worth_pairing = 12;
        if (best_.size() > decisions_worth_pairing)
            return;
        for (std::size_t second = 1; second < best_.size(); ++second)
            for (std::size_t first = 0; first < second; ++first) {
                Decisions rest = without(second, second + 1);
                rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first));
                if (adopt(rest))
                    return;
            }
    }

    Decisions best_;
    const Attempt& attempt_;
    const std::function<bool()>& may_go_on_;
};

} // namespace

Decisions shrink(Decisions decisions, const Attempt& attempt,
                 const std::function<bool()>& may_go_on) {
    return Shrinker(std::move(decisions), attempt, may_go_on).run();
}

} // namespace mpirepro
