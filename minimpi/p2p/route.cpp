// Keeps the result of the last trial with each receiver.
#include "p2p/route.hpp"

#include "control/job.hpp"
#include "core/progress.hpp"

#include <algorithm>
#include <array>
#include <chrono>

namespace minimpi::p2p {
namespace {

// Longer messages come from memory and go there, so that one copy less always wins.
constexpr std::uint64_t cached_bytes_max = std::uint64_t{1} << 20;
// About what two cores reach together with the kernel's copy.
constexpr std::int64_t fast_bytes_per_ns = 9;
constexpr int trial_interval_max = 255;

// Trials grow rarer while they agree.
struct Trials {
    std::int64_t lead_ns; // of the running trial over a copy at the rate above
    std::uint8_t messages_until_next;
    std::uint8_t interval;
    bool is_running;
    bool packets_won;
};
std::array<Trials, job::ranks_max> trials_with;

void read_and_time(const void* source, std::uint64_t offset, std::span<std::byte> out) {
    const auto& send = *static_cast<const Send*>(source);
    const auto start = std::chrono::steady_clock::now();
    send.buffer.read(offset, out);
    const std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
    trials_with[send.world_peer].lead_ns += std::ssize(out) / fast_bytes_per_ns - elapsed.count();
}

} // namespace

Route choose_route(int receiver, std::uint64_t bytes) {
    // Packets need both ranks to run at once.
    if (bytes > cached_bytes_max || !has_own_core())
        return Route::direct;
    Trials& trials = trials_with[receiver];
    if (trials.messages_until_next > 0) {
        --trials.messages_until_next;
    } else if (!trials.is_running) {
        trials.is_running = true;
        trials.lead_ns = 0;
        return Route::timed_packets;
    }
    return trials.packets_won ? Route::packets : Route::direct;
}

transport::Payload timed_payload(const Send& send) {
    return {
        .source = &send, .bytes = send.buffer.bytes(), .read = read_and_time, .may_stream = false};
}

void end_trial(int receiver) {
    Trials& trials = trials_with[receiver];
    const bool was_fast = trials.lead_ns > 0;
    const bool agrees = trials.packets_won == was_fast;
    trials.interval = agrees ? std::min(2 * trials.interval + 1, trial_interval_max) : 0;
    trials.messages_until_next = trials.interval;
    trials.packets_won = was_fast;
    trials.is_running = false;
}

} // namespace minimpi::p2p
