// The names that --strategy takes.
#include "cli/strategies.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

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

std::string_view name_of_strategy(StrategyKind kind) {
    return std::ranges::find(named_strategies, kind, &NamedStrategy::kind)->name;
}

StrategyKind strategy_named(const std::string& name) {
    std::vector<std::string_view> known;
    for (const NamedStrategy& strategy : named_strategies) {
        if (strategy.name == name)
            return strategy.kind;
        known.push_back(strategy.name);
    }
    throw std::runtime_error(
        fmt::format("there is no strategy {}. There are: {}", name, fmt::join(known, ", ")));
}

} // namespace

std::vector<StrategyKind> strategies_named(const std::vector<std::string>& names) {
    std::vector<StrategyKind> strategies(names.size());
    std::ranges::transform(names, strategies.begin(), strategy_named);
    return strategies;
}

void add_strategy_fact(std::vector<Fact>& facts, const std::vector<StrategyKind>& strategies) {
    std::vector<std::string_view> names(strategies.size());
    std::ranges::transform(strategies, names.begin(), name_of_strategy);
    if (!names.empty())
        facts.push_back({"--strategy", fmt::format("{}", fmt::join(names, ", "))});
}

} // namespace mpirepro::cli
