// The names that --strategy takes.
#pragma once

#include "result/result.hpp"
#include "strategy/recipe.hpp"

namespace mpirepro::cli {

// Throws std::runtime_error, which lists the names, for one that is unknown.
std::vector<StrategyKind> strategies_named(const std::vector<std::string>& names);

// So that shards with other strategies are not taken for parts of one search.
void add_strategy_fact(std::vector<Fact>& facts, const std::vector<StrategyKind>& strategies);

} // namespace mpirepro::cli
