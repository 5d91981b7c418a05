// The queues between windows and the transport, and the progress function that serves them.
#pragma once

#include "rma/window.hpp"
#include "transport/transport.hpp"

#include <memory>

namespace minimpi::rma {

// A whole packet, kept until progress dispatches it.
struct Arrival {
    Link<Arrival> link;
    Header header;
    std::unique_ptr<std::byte[]> payload;
    std::uint64_t payload_bytes = 0;

    std::span<const std::byte> prefix() const { return {payload.get(), header.prefix_bytes}; }
    std::span<const std::byte> data() const {
        return std::span(payload.get(), payload_bytes).subspan(header.prefix_bytes);
    }
};

// Returns the slot by which packets name the window.
std::uint32_t enrol(Window& window);
void withdraw(const Window& window);

// Fills in who sends the header, and to which window.
Header addressed(Header header, const Window& window, int rank);
void send_notice(const Window& window, int rank, const Header& header);
// The transfer leaves at the next progress.
void enqueue(Transfer& transfer);

// May wait, and so re-enter progress.
void dispatch(Window& window, const Arrival& arrival);

bool progress();

} // namespace minimpi::rma
