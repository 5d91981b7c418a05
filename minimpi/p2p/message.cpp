// The memory of messages that no receive has taken yet.
#include "core/free_list.hpp"
#include "p2p/matching.hpp"

namespace minimpi::p2p {
namespace {

// Only short messages come fast enough for the heap to slow them down.
constexpr std::size_t short_payload_bytes_max = 32;
constexpr std::size_t short_messages_per_growth = 20; // about a page

constinit FreeList short_messages;
bool has_short_messages = false; // most jobs never need the page

std::uint64_t payload_bytes_of(const Arrival& arrival) {
    return arrival.send ? 0 : arrival.bytes;
}

void* take_short_message() {
    if (!has_short_messages) [[unlikely]] {
        if (short_messages.init(sizeof(Message) + short_payload_bytes_max, alignof(Message),
                                short_messages_per_growth) != MPI_SUCCESS)
            throw std::bad_alloc();
        has_short_messages = true;
    }
    return short_messages.take();
}

} // namespace

Message& make_message(const Arrival& arrival) {
    const std::uint64_t bytes = payload_bytes_of(arrival);
    void* memory = bytes <= short_payload_bytes_max ? take_short_message()
                                                    : operator new(sizeof(Message) + bytes);
    auto* message = new (memory) Message{{}, arrival};
    message->construct(ObjectKind::message);
    if (!arrival.send)
        message->source = message->room();
    return *message;
}

void free_message(Message& message) {
    if (message.comm) [[unlikely]]
        release(message.comm);
    message.destruct();
    if (payload_bytes_of(message) <= short_payload_bytes_max)
        short_messages.give_back(&message);
    else
        operator delete(&message);
}

void close_messages() {
    short_messages.close();
}

} // namespace minimpi::p2p
