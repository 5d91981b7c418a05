// Fills cache lines for one peer, with ordinary stores or with stores that go past the caches.
//
// An ordinary store must first take its line back from the peer that last read it. That is quick if
// the two cores share a cache, and otherwise twice as slow as going through memory. Ranks move, so
// now and then one piece is timed in each way. Streaming stores are unordered until a fence, which
// ends each piece: so the ring's record still publishes it. The same trials tell whether the two
// cores are distant, which the rank shows in its inbox.
#pragma once

#include "core/function_ref.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace minimpi::transport {

// Fewer do not pay for the fence.
inline constexpr std::size_t streamed_bytes_min = 4096;

// Gives the piece's bytes from `offset` on.
using ReadPiece = FunctionRef<void(std::uint64_t offset, std::span<std::byte> out)>;

class LineWriter {
public:
    // `run` is null unless the piece's bytes lie there in one run. `out` starts on a cache line.
    void write(const std::byte* run, ReadPiece read, std::span<std::byte> out);

private:
    // One trial that an interrupt has spoilt changes nothing.
    class Vote {
    public:
        void cast(bool yes) { lead_ = std::clamp(lead_ + (yes ? 1 : -1), 0, lead_max); }
        bool is_carried() const { return 2 * lead_ > lead_max; }

    private:
        static constexpr int lead_max = 3;
        std::uint8_t lead_ = 0;
    };

    float ordinary_ns_per_byte_ = 0; // in the trial that is under way
    std::uint64_t pieces_ = 0;
    Vote streams_;
    Vote is_distant_;
};

} // namespace minimpi::transport
