// Shrinking, against a stand-in for a program that fails when it sees certain decisions.
#include "catch.hpp"
#include "schedule/shrink.hpp"
#include "strategy/random.hpp"

#include <algorithm>

namespace mpirepro {

TEST_CASE("shrinking keeps exactly the decisions that matter") {
    const auto seed = GENERATE(range<std::uint64_t>(0, 20));
    Random random(seed);
    Decisions all;
    Decisions needed;
    for (std::uint64_t ordinal = 0; ordinal < 500; ++ordinal) {
        all.push_back({{{}, static_cast<DecisionKind>(random.below(decision_kinds)), ordinal},
                       static_cast<Label>(ordinal)});
        if (random.one_in(150))
            needed.push_back(all.back());
    }
    int runs = 0;
    const Attempt attempt = [&](const Decisions& candidate) -> std::optional<Decisions> {
        ++runs;
        const bool fails = std::ranges::all_of(
            needed, [&](const Decision& one) { return std::ranges::count(candidate, one) > 0; });
        return fails ? std::optional(candidate) : std::nullopt;
    };
    CHECK(shrink(all, attempt, [] { return true; }) == needed);
    CHECK(runs < 300);
}

} // namespace mpirepro
