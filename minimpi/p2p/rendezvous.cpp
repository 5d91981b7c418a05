// Moves the bytes of a message that waited to be matched.
//
// The receiver cuts them into one range or two. It fetches the back one itself, straight from the
// sender's buffer, and asks the sender for the front one, so that both cores copy at once. The
// sender writes that straight to the receive's buffer, or sends it in packets. Whoever copies a
// range directly tells the other. A direct copy that fails is made good with packets.
#include "core/process.hpp"
#include "p2p/matching.hpp"
#include "p2p/route.hpp"
#include "transport/direct_copy.hpp"
#include "transport/huge_pages.hpp"

namespace minimpi::p2p {
namespace {

using transport::PacketKind;

// Below this, packets take less time than a system call.
constexpr std::uint64_t direct_bytes_min = std::uint64_t{16} * 1024;
// The receiver copies as much while its question and the sender's answer are on their way.
constexpr std::uint64_t head_start_bytes = std::uint64_t{4} * 1024;
// The kernel copies page by page, so the two ranges meet between pages.
constexpr std::uint64_t page_bytes = 4096;

// The header of clear_to_send and range_fetched.
struct Range {
    Send* send;
    Receive* receive;
    std::uint64_t start;
    std::uint64_t bytes;
    std::byte* destination; // of the whole message; null asks for packets
    std::uint8_t ranges;    // of the whole message
};

// The header of message_data. Without a payload, that says that the range has been written.
struct Landing {
    Receive* receive;
    std::uint64_t start;
};

// Sends whose buffers a receiver may fetch from.
int offers_open = 0;

void finish_range(Receive& receive) {
    if (--receive.ranges_left == 0)
        complete(receive);
}

void finish_sent_range(void* request) {
    Send& send = *static_cast<Send*>(request);
    if (--send.ranges_left == 0)
        end_proposal(send);
}

Send& send_of(const Range& range) {
    if (range.send->ranges_left == 0)
        range.send->ranges_left = range.ranges;
    return *range.send;
}

// Null unless the bytes land in one run.
std::byte* destination_of(const Receive& receive) {
    return receive.late_bytes ? receive.late_bytes : receive.buffer.run();
}

// Asking pays only if the sender has an idle core. If this rank is sending too, it has none.
std::uint64_t bytes_to_ask_for(int sender, const std::byte* destination, std::uint64_t bytes) {
    if (sender == process.rank || offers_open > 0 || !prefers_shared_copy())
        return 0;
    const std::uint64_t share = (bytes - head_start_bytes) / 2;
    return share - reinterpret_cast<std::uintptr_t>(destination + share) % page_bytes;
}

void on_clear_to_send(const transport::Packet& packet) {
    const auto range = packet.header<Range>();
    Send& send = send_of(range);
    transport::Payload payload = send.buffer.payload();
    payload.start = range.start;
    payload.bytes = range.bytes;
    if (range.destination && transport::copy_to_peer(packet.source, range.destination + range.start,
                                                     send.buffer.run() + range.start, range.bytes))
        payload.bytes = 0;
    transport::send_borrowed(packet.source, PacketKind::message_data,
                             Landing{range.receive, range.start}, payload, finish_sent_range,
                             &send);
}

void on_range_fetched(const transport::Packet& packet) {
    finish_sent_range(&send_of(packet.header<Range>()));
}

void on_message_data(const transport::Packet& packet) {
    const auto [receive, start] = packet.header<Landing>();
    land(*receive, start + packet.offset, packet.payload);
    if (packet.is_last())
        finish_range(*receive);
}

} // namespace

[[gnu::noinline]] void propose(Send& send) {
    send.is_on_offer = send.buffer.run() && send.buffer.bytes() >= direct_bytes_min &&
                       transport::offer_direct_copies() &&
                       prefers_direct_copy({send.buffer.run(), send.buffer.bytes()});
    offers_open += send.is_on_offer;
    if (send.is_on_offer)
        transport::note_direct_use(send.buffer.run(), send.buffer.bytes());
    transport::send(send.world_peer, PacketKind::ready_to_send,
                    Proposal{envelope_of(send), send.buffer.bytes(), &send,
                             send.is_on_offer ? send.buffer.run() : nullptr});
}

void end_proposal(Send& send) {
    offers_open -= send.is_on_offer;
    complete_send(send);
}

[[gnu::noinline]] void answer_proposal(Receive& receive, const Arrival& arrival) {
    const int sender = arrival.sender;
    const std::uint64_t bytes = receive.outcome.bytes;
    std::byte* destination = destination_of(receive);
    if (!arrival.source || !destination || bytes < direct_bytes_min ||
        !transport::may_copy_directly(sender)) {
        receive.ranges_left = 1;
        return transport::send(sender, PacketKind::clear_to_send,
                               Range{arrival.send, &receive, 0, bytes, nullptr, 1});
    }
    transport::note_direct_use(destination, bytes);
    const std::uint64_t split = bytes_to_ask_for(sender, destination, bytes);
    const std::uint8_t ranges = receive.ranges_left = split > 0 ? 2 : 1;
    if (split > 0) {
        transport::offer_direct_copies();
        transport::send(sender, PacketKind::clear_to_send,
                        Range{arrival.send, &receive, 0, split, destination, ranges});
    }
    const Range back{arrival.send, &receive, split, bytes - split, nullptr, ranges};
    if (!transport::copy_from_peer(sender, arrival.source + split, destination + split, back.bytes))
        return transport::send(sender, PacketKind::clear_to_send, back);
    transport::send(sender, PacketKind::range_fetched, back);
    finish_range(receive);
}

void register_rendezvous_handlers() {
    transport::register_handler(PacketKind::clear_to_send, on_clear_to_send);
    transport::register_handler(PacketKind::range_fetched, on_range_fetched);
    transport::register_handler(PacketKind::message_data, on_message_data);
}

} // namespace minimpi::p2p
