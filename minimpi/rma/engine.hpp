// The queues between windows and the transport, and the progress function that serves them.
#pragma once

#include "rma/window.hpp"
#include "transport/transport.hpp"

namespace minimpi::rma {

// A packet, or for a plain put or accumulate, a piece of one.
struct Arrival {
    Header header;
    std::span<const std::byte> payload;
    bool is_last = true;

    std::span<const std::byte> prefix() const { return payload.first(header.prefix_bytes); }
    std::span<const std::byte> data() const { return payload.subspan(header.prefix_bytes); }
};

// Returns the slot by which packets name the window.
std::uint32_t enrol(Window& window);
void withdraw(const Window& window);

// Fills in who sends the header, and to which window.
Header addressed(Header header, const Window& window, int rank);
void send_notice(const Window& window, int rank, const Header& header);
// The transfer leaves at the next progress.
void enqueue(Transfer& transfer);
bool has_queued_transfers();

// Whether dispatch would wait, and so re-enter progress.
bool has_to_wait(const Window& window, const Header& header);
void dispatch(Window& window, const Arrival& arrival);

bool progress();

} // namespace minimpi::rma
