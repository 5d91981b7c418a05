// The two locks on each rank's part of a direct window, which every origin works by itself.
//
// The epoch lock is granted in the order of the claims. A claim adds itself to `claimed`, and so
// learns who is ahead. It holds the lock once `released` counts those too, or for a shared claim,
// the exclusive ones among them. The addition to `released` pairs with a later claim's load.
//
// The guard makes accumulates atomic. Its holder never waits, and nobody waits for it either: a
// transfer that cannot take it stays queued. Dropping it pairs with the next taking.
//
// Whoever finds a lock taken says so before looking again, in `waiters` or in the guard. Whoever
// frees it looks there afterwards, and rings the doorbells. All is seq_cst, so one sees the other.
#pragma once

#include "rma/window.hpp"

#include <atomic>

namespace minimpi::rma {

// Processors fetch cache lines in pairs.
struct alignas(128) Locks {
    enum class Guard : std::uint32_t { free, taken, wanted };

    std::atomic<std::uint64_t> claimed;
    std::atomic<std::uint64_t> released;
    std::atomic<std::uint32_t> waiters;
    std::atomic<Guard> guard;
};

void claim_lock(Window& window, int rank, bool exclusive, control::Token token);
void release_lock(const Window& window, int rank);

bool take_guard(const Target& target);
void drop_guard(const Window& window, const Target& target);

} // namespace minimpi::rma
