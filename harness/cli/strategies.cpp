// The names that --strategy takes.
#include "cli/strategies.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace mpirepro::cli {
namespace {

struct NamedStrategy {
    std::string_view name;
    StrategyKind kind;
};

constexpr std::array<NamedStrategy, 7> named_strategies{{
    {"random-options", StrategyKind::random_options},
    {"partial-order", StrategyKind::partial_order},
    {"weighted-walk", StrategyKind::weighted_walk},
    {"sparse", StrategyKind::sparse},
    {"priority-changes", StrategyKind::priority_changes},
    {"starve-rank", StrategyKind::starve_rank},
    {"pauses", StrategyKind::pauses},
}};

void add_to_listing(std::string& listing, std::string_view name) {
    listing.append(listing.empty() ? "" : ", ").append(name);
}

StrategyKind strategy_named(const std::string& name) {
    std::string known;
    for (const NamedStrategy& strategy : named_strategies) {
        if (strategy.name == name)
            return strategy.kind;
        add_to_listing(known, strategy.name);
    }
    throw std::runtime_error(fmt::format("there is no strategy {}. There are: {}", name, known));
}

} // namespace

std::vector<StrategyKind> strategies_named(const std::vector<std::string>& names) {
    std::vector<StrategyKind> strategies(names.size());
    std::ranges::transform(names, strategies.begin(), strategy_named);
    return strategies;
}

void add_strategy_fact(std::vector<Fact>& facts, const std::vector<StrategyKind>& strategies) {
    std::string names;
    for (const StrategyKind kind : strategies)
        add_to_listing(names,
                       std::ranges::find(named_strategies, kind, &NamedStrategy::kind)->name);
    if (!names.empty())
        facts.push_back({"--strategy", names});
}

} // namespace mpirepro::cli
