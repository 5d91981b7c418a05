// One of the equal parts into which `--shard I/N` splits a search.
#pragma once

#include <cstdint>

namespace mpirepro {

struct Shard {
    std::uint32_t number = 1; // from 1
    std::uint32_t count = 1;

    bool operator==(const Shard&) const = default;
};

} // namespace mpirepro
