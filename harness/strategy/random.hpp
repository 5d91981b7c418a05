// SplitMix64: the same numbers from a seed on every platform, which <random> does not promise.
#pragma once

#include <cstdint>

namespace mpirepro {

constexpr std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
    std::uint64_t bits = (state ^ value) + 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

class Random {
public:
    explicit Random(std::uint64_t seed) : seed_(mix(0, seed)) {}

    std::uint64_t next() { return mix(seed_, ++drawn_); }
    std::uint64_t below(std::uint64_t limit) { return next() % limit; }
    bool one_in(std::uint64_t odds) { return odds != 0 && below(odds) == 0; }

private:
    std::uint64_t seed_;
    std::uint64_t drawn_ = 0;
};

} // namespace mpirepro
