// Deals the runs of a search to its shards.
#include "explore/shard.hpp"

#include "strategy/random.hpp"

#include <algorithm>
#include <bit>
#include <fmt/core.h>
#include <re2/re2.h>

namespace mpirepro {
namespace {

// Enough for each strategy to have had a turn.
constexpr std::uint64_t common_opening_runs = 16;

// A round starts with any shard. In a fixed order, one of eight would get a single strategy.
std::uint64_t run_in_round(const Shard& shard, std::uint64_t round) {
    return round * shard.count + (shard.number + mix(0, round) % shard.count) % shard.count;
}

std::uint64_t next_common_run(std::uint64_t run) {
    return run < common_opening_runs ? run : std::bit_ceil(run + 1) - 1;
}

} // namespace

bool Shard::is_common(std::uint64_t run) {
    return next_common_run(run) == run;
}

bool Shard::owns(std::uint64_t run) const {
    return run_in_round(*this, run / count) == run;
}

std::uint64_t Shard::next_run(std::uint64_t run) const {
    const std::uint64_t own = run_in_round(*this, run / count);
    return std::min(next_common_run(run), own >= run ? own : run_in_round(*this, run / count + 1));
}

Shard shard_named(std::string_view text) {
    Shard shard;
    if (!RE2::FullMatch(text, R"((\d+)/(\d+))", &shard.number, &shard.count) || shard.number < 1 ||
        shard.number > shard.count || shard.count > Shard::count_max)
        throw std::runtime_error(
            fmt::format("--shard {} is not I/N, with I from 1 to N and N at most {}. The shards "
                        "of three machines are 1/3, 2/3 and 3/3",
                        text, Shard::count_max));
    return shard;
}

} // namespace mpirepro
