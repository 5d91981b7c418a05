// One departure from the default schedule, named by who decided what and where.
#pragma once

#include "control/hooks.hpp"

#include <compare>
#include <cstdint>

namespace mpirepro {

using minimpi::control::Label;

// A rank, and the thread's number within it: 0 is the main thread, the rest count as created.
struct ThreadId {
    static constexpr unsigned index_bits = 20;
    std::uint32_t packed = 0;

    static constexpr ThreadId of(int rank, std::uint32_t index) {
        return {static_cast<std::uint32_t>(rank) << index_bits | index};
    }
    constexpr int rank() const { return static_cast<int>(packed >> index_bits); }
    constexpr std::uint32_t index() const { return packed & ((1U << index_bits) - 1); }
    auto operator<=>(const ThreadId&) const = default;
};

using minimpi::control::ChoiceKind;

// minimpi's kinds, by its own values, and then the scheduler's two.
enum class DecisionKind : std::uint8_t {
    send_buffers = static_cast<int>(ChoiceKind::send_buffers),
    receive_lands_late = static_cast<int>(ChoiceKind::receive_lands_late),
    wildcard_sender = static_cast<int>(ChoiceKind::wildcard_sender),
    wildcard_order = static_cast<int>(ChoiceKind::wildcard_order),
    probe_sender = static_cast<int>(ChoiceKind::probe_sender),
    request_pick = static_cast<int>(ChoiceKind::request_pick),
    request_included = static_cast<int>(ChoiceKind::request_included),
    cancel_wins = static_cast<int>(ChoiceKind::cancel_wins),
    collective_synchronises = static_cast<int>(ChoiceKind::collective_synchronises),
    rma_lands_late = static_cast<int>(ChoiceKind::rma_lands_late),
    next_thread = minimpi::control::choice_kinds, // the value is a packed ThreadId
    woken_waiter, // likewise: whom a signal to a condition variable or futex wakes
};
inline constexpr std::size_t decision_kinds =
    static_cast<std::size_t>(DecisionKind::woken_waiter) + 1;
static_assert(static_cast<int>(DecisionKind::rma_lands_late) + 1 == minimpi::control::choice_kinds);

// A wildcard, a probe or a request pick: the value says which sender or request the call got. The
// call can be made to wait for that one.
constexpr bool says_what_a_call_got(DecisionKind kind) {
    return kind == DecisionKind::wildcard_sender || kind == DecisionKind::probe_sender ||
           kind == DecisionKind::request_pick;
}

// Counts, not addresses, so that a place keeps its name when code around it changes.
struct Place {
    ThreadId thread;
    DecisionKind kind{};
    // Which of the thread's operations of that sort, or which of its choices of that kind. For
    // next_thread: which of its MPI and libc scheduling points.
    std::uint64_t ordinal = 0;
    // For next_thread: which instrumented memory access since that point.
    std::uint32_t access = 0;

    auto operator<=>(const Place&) const = default;
};

struct Decision {
    Place place;
    Label value = 0;

    auto operator<=>(const Decision&) const = default;
};

// An instruction, as a hash of its module's file name and its offset in the module's code.
using Site = std::uint64_t;

enum class Buffering : std::uint8_t { any, always, never };

} // namespace mpirepro
