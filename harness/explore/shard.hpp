// One of the equal parts into which `--shard I/N` splits a search.
//
// The runs of a search are numbered, and each belongs to one shard. A run is planned from what
// earlier ones measured, so a few of them are common: every shard makes those, and plans from them.
#pragma once

#include <cstdint>
#include <string_view>

namespace mpirepro {

struct Shard {
    static constexpr std::uint32_t count_max = 100'000;

    std::uint32_t number = 1; // from 1
    std::uint32_t count = 1;

    // Runs are indexed from 0.
    static bool is_common(std::uint64_t run);
    bool owns(std::uint64_t run) const;
    // The first run from this one on that the shard owns, or that is common.
    std::uint64_t next_run(std::uint64_t run) const;

    bool operator==(const Shard&) const = default;
};

// How a shard's runs stand to those of the whole search.
struct ShardTally {
    std::uint64_t own_runs = 0;
    std::uint64_t own_failed = 0;
    std::uint64_t repeated_runs = 0; // common ones that another shard owns
    bool learnt_alone = false;       // a run that is not common found a further shared access
};

// "2/4". Throws std::runtime_error with the cause.
Shard shard_named(std::string_view text);

} // namespace mpirepro
