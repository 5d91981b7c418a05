// A way to choose. It lives in shared memory, and whichever thread holds the baton calls it.
#pragma once

#include "strategy/random.hpp"
#include "strategy/recipe.hpp"

#include <span>

namespace mpirepro::strategy {

inline constexpr std::size_t threads_max = 4096;
inline constexpr std::size_t bytes_max = std::size_t{64} << 10U;

// A thread that may run next, and the step that it would take.
struct Candidate {
    ThreadId id;
    std::uint16_t slot;      // below threads_max
    std::uint16_t site : 12; // only to compare: equal where two steps are at one instruction
    bool writes : 1;
    std::uint64_t location; // only to compare: equal where two steps touch the same thing

    std::size_t site_class() const { return mix(0, site) % Profile::site_classes; }
};

inline bool conflict(const Candidate& one, const Candidate& other) {
    return one.location == other.location && (one.writes || other.writes);
}

// The first candidate and the first option are the default.
class Strategy {
public:
    virtual std::size_t pick_thread(const Place& /*place*/,
                                    std::span<const Candidate> /*threads*/) {
        return 0;
    }
    // An answer that is not among the options means: wait for that one.
    virtual Label pick_option(const Place& /*place*/, std::span<const Label> options) {
        return options.front();
    }

protected:
    ~Strategy() = default;
};

struct Setting {
    const Recipe& recipe;
    int ranks;
    std::span<const Decision> decisions; // sorted
};

// Builds the recipe's strategy in `storage`, which has bytes_max bytes.
Strategy* create(const Setting& setting, void* storage);

} // namespace mpirepro::strategy
