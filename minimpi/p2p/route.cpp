// Guesses from a few samples whether a buffer has been written since it was last sent.
#include "p2p/route.hpp"

#include "control/seams.hpp"
#include "core/progress.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace minimpi::p2p {
namespace {

// Longer messages come from memory and go there, so that packets have no advantage.
constexpr std::size_t cached_bytes_max = std::size_t{1} << 20;
constexpr std::size_t samples = 4;
// As long as a cache line, so that one changed field of each record shows.
using Sample = std::array<std::uint64_t, 8>;
constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15;

// Of the buffers that were sent lately, by their addresses. A collision costs only speed.
constexpr int fingerprint_bits = 9;
std::array<std::uint32_t, std::size_t{1} << fingerprint_bits> fingerprints;

std::uint32_t fingerprint_of(std::span<const std::byte> message) {
    std::uint64_t hash = message.size();
    for (std::size_t index = 1; index <= samples; ++index) {
        Sample sample;
        std::memcpy(&sample, &message[message.size() * index / (samples + 1)], sizeof sample);
        for (const std::uint64_t word : sample)
            hash = (hash ^ word ^ word >> 32) * odd_multiplier;
    }
    return static_cast<std::uint32_t>(hash >> 32);
}

// Under a scheduler. The powers of two are common in a short run, and cost a long one nothing.
std::uint64_t messages_offered = 0;
std::uint64_t messages_fetched = 0;

} // namespace

bool prefers_direct_copy(std::span<const std::byte> message) {
    if (control::attached()) {
        const std::uint64_t number = ++messages_offered;
        return number == 1 || !std::has_single_bit(number);
    }
    if (message.size() > cached_bytes_max || !has_own_core())
        return true;
    const std::uint64_t address = reinterpret_cast<std::uintptr_t>(message.data());
    const std::uint32_t now = fingerprint_of(message);
    return std::exchange(fingerprints[address * odd_multiplier >> (64 - fingerprint_bits)], now) ==
           now;
}

bool prefers_shared_copy() {
    return control::attached() ? std::has_single_bit(++messages_fetched) : has_own_core();
}

} // namespace minimpi::p2p
