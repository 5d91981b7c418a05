// Takes and frees the locks of a direct window.
#include "rma/locks.hpp"

#include "core/progress.hpp"
#include "transport/transport.hpp"

namespace minimpi::rma {
namespace {

// The low half counts exclusive claims. Its carry looks like one more shared claim, which the same
// holder releases.
constexpr std::uint64_t weight_of_claim(bool exclusive) {
    return exclusive ? 1 : std::uint64_t{1} << 32;
}

[[gnu::noinline]] void ring_all_ranks(const Window& window) {
    for (const int world_rank : window.comm->group->world_ranks)
        transport::ring_doorbell(world_rank);
}

} // namespace

void claim_lock(Window& window, int rank, bool exclusive, control::Token token) {
    Target& target = window.targets[rank];
    Locks& locks = *target.locks;
    const std::uint64_t ahead = locks.claimed.fetch_add(weight_of_claim(exclusive));
    const std::uint64_t counted = exclusive ? UINT64_MAX : UINT32_MAX;
    const auto is_granted = [&] { return ((locks.released ^ ahead) & counted) == 0; };
    target.exclusive = exclusive;
    if (is_granted())
        return;
    ++locks.waiters;
    wait_until(is_granted, [&] { window.awaits(token, rank); });
    --locks.waiters;
}

void release_lock(const Window& window, int rank) {
    const Target& target = window.targets[rank];
    target.locks->released += weight_of_claim(target.exclusive);
    if (target.locks->waiters != 0)
        ring_all_ranks(window);
}

bool take_guard(const Target& target) {
    using enum Locks::Guard;
    Locks::Guard expected = free;
    return target.locks->guard.compare_exchange_strong(expected, taken) ||
           target.locks->guard.exchange(wanted) == free;
}

void drop_guard(const Window& window, const Target& target) {
    if (target.locks->guard.exchange(Locks::Guard::free) == Locks::Guard::wanted)
        ring_all_ranks(window);
}

} // namespace minimpi::rma
