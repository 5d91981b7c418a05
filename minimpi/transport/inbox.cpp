// A rank's inbox: the queue through which any rank hands it a fragment.
//
// Producers push on a stack. The owner takes the whole stack in one exchange, so nothing is popped
// under a producer. Both are seq_cst, as the doorbell needs. The order of fragments means nothing.
#include "core/process.hpp"
#include "transport/wire.hpp"

#include <array>

namespace minimpi::transport {
namespace {

// Zero is a real place.
constexpr Place no_fragment{~std::uint32_t{0}, -1};

using FragmentHandler = void (*)(Fragment&);
constexpr std::array<FragmentHandler, static_cast<std::size_t>(Fragment::Kind::count)>
    fragment_handlers{nullptr, activate_fastbox, reclaim_fragment};

} // namespace

void open_inbox() {
    inbox_of(process.rank).newest = no_fragment;
}

void post_to_inbox(int rank, Fragment& fragment, Fragment::Kind kind) {
    std::atomic<Place>& newest = inbox_of(rank).newest;
    fragment.kind = kind;
    Place older = newest.load(std::memory_order_relaxed);
    do {
        fragment.next = older;
    } while (!newest.compare_exchange_weak(older, fragment.self));
    ring_doorbell(rank);
}

bool poll_inbox() {
    std::atomic<Place>& newest = inbox_of(process.rank).newest;
    if (newest.load() == no_fragment)
        return false;
    for (Place place = newest.exchange(no_fragment); place != no_fragment;) {
        Fragment& fragment = *static_cast<Fragment*>(translate(place));
        place = fragment.next;
        fragment_handlers[static_cast<std::size_t>(fragment.kind)](fragment);
    }
    return true;
}

bool is_near_and_idle(int peer) {
    return inbox_of(peer).is_attended.load(std::memory_order_relaxed) &&
           !inbox_of(peer).is_distant.load(std::memory_order_relaxed) &&
           !inbox_of(process.rank).is_distant.load(std::memory_order_relaxed);
}

void show_attention(bool polls) {
    inbox_of(process.rank).is_attended.store(polls, std::memory_order_relaxed);
}

} // namespace minimpi::transport
