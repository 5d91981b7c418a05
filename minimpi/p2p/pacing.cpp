// Counts the short messages that a wait still needs from one sender, and idles for each.
#include "p2p/pacing.hpp"

#include "core/progress.hpp"
#include "p2p/transfer.hpp"
#include "transport/streaming.hpp"

#include <algorithm>

namespace minimpi::p2p {
namespace {

// Together, two or three microseconds at most.
constexpr std::size_t requests_seen_max = 48;
constexpr int relaxations_per_message = 3;
constexpr int stream_messages_min = 4;

// Negative unless the request waits for a short message from one rank.
int awaited_sender(const Request& request) {
    if (request.state != Request::State::active || request.methods != &receive_methods)
        return control::no_peer;
    const auto& receive = static_cast<const Receive&>(request);
    return receive.buffer.bytes() < transport::streamed_bytes_min ? receive.world_peer
                                                                  : control::no_peer;
}

} // namespace

[[gnu::noinline]] void wait_at_a_distance(const Request& request,
                                          std::span<const MPI_Request> later) {
    const int sender = awaited_sender(request);
    wait_for(request);
    if (sender < 0 || !may_spin())
        return;
    const auto awaited = std::ranges::count_if(
        later.first(std::min(later.size(), requests_seen_max)), [&](MPI_Request handle) {
            return handle != MPI_REQUEST_NULL &&
                   awaited_sender(*reinterpret_cast<const Request*>(handle)) == sender;
        });
    if (awaited >= stream_messages_min)
        for (auto left = awaited * relaxations_per_message; left > 0; --left)
            relax_core();
}

} // namespace minimpi::p2p
