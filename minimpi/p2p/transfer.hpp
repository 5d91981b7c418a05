// Sends and receives. Blocking, non-blocking, persistent and internal ones are all these requests.
#pragma once

#include "core/list.hpp"
#include "p2p/buffer.hpp"
#include "p2p/request.hpp"

namespace minimpi::p2p {

struct Message;

// What a receive or probe asks for.
struct Pattern {
    Context context;
    int sender; // a world rank, or control::any_peer
    int tag;    // or control::any_tag
    const Communicator* comm;

    std::span<const int> possible_senders() const {
        return sender == control::any_peer ? comm->peer_world_ranks : std::span(&sender, 1);
    }
};

// The other end of a transfer, as the program names it.
struct Address {
    Communicator* comm;
    int peer; // a rank of the communicator, MPI_ANY_SOURCE or MPI_PROC_NULL
    int tag;

    int world_peer() const {
        if (peer >= 0) [[likely]]
            return comm->world_rank_of(peer);
        return peer == MPI_ANY_SOURCE ? control::any_peer : control::no_peer;
    }
    Pattern pattern() const { return {comm->context, world_peer(), tag, comm}; }
    control::Operation operation(control::Operation::Kind kind, std::uint64_t bytes) const {
        return {kind, world_peer(), tag, comm->context, bytes};
    }
};
static_assert(MPI_ANY_TAG == control::any_tag);

enum class Origin : std::uint8_t { blocking_call, request, collective };

struct Transfer : Request {
    // The address goes field by field: whole, it would be loaded wider than it was stored, slowly.
    Transfer(const RequestMethods& kind, const Address& other_end, const Buffer& data,
             Origin made_by)
        : address{other_end.comm, other_end.peer, other_end.tag}, buffer(data),
          world_peer(other_end.world_peer()), origin(made_by),
          context(made_by == Origin::collective ? other_end.comm->collective_context()
                                                : other_end.comm->context) {
        methods = &kind;
        scope = address.comm;
        address.comm->retain();
        buffer.retain();
    }

    // Tells the scheduler of the operation. False if there is nothing for the checks to see.
    bool show(control::Operation::Kind kind);
    // For MPI_PROC_NULL.
    void complete_without_peer();

    Address address;
    Buffer buffer;
    int world_peer; // of a wildcard receive, until it is matched: control::any_peer
    Origin origin;
    std::uint8_t ranges_left = 0; // see rendezvous.cpp
    Context context;
    control::Token on_behalf_of = control::no_token;
};

void name_transfer_peer(const Request& request);
void dispose_transfer(Request& request);

extern const RequestMethods send_methods;
extern const RequestMethods receive_methods;
extern const RequestMethods late_receive_methods; // once a scheduler has made it land late

enum class SendMode : std::uint8_t { standard, ready, synchronous, buffered };

struct Send : Transfer {
    Send(const Address& to, const Buffer& data, SendMode how, Origin made_by)
        : Transfer(send_methods, to, data, made_by), mode(how) {}

    void start();

    SendMode mode;
    bool is_on_offer = false; // its receiver may fetch the bytes
    bool awaits_retraction = false;
    bool has_left = false; // kept only while it awaits one
    std::uint32_t serial = 0;
};

// The whole of a blocking send in standard or ready mode.
void send_and_wait(const Address& to, const Buffer& data, SendMode mode);

struct Receive : Transfer {
    Receive(const Address& from, const Buffer& data, Origin made_by, Message* taken = nullptr)
        : Transfer(receive_methods, from, data, made_by), probed(taken) {}

    void start();
    Pattern pattern() const { return {context, world_peer, address.tag, address.comm}; }

    Message* probed;                 // the message that a matched probe took for it
    std::byte* late_bytes = nullptr; // what has arrived, if it lands late
    bool lands_late = false;
    std::uint64_t posted_as = 0; // its place in the order of posting; zero unless posted
    Link<Receive> link;          // among posted receives of the same pattern
    Link<Receive> held_link;
};

// A transfer on the stack of a blocking call.
template <class T>
struct OnStack : T {
    template <class... Arguments>
    explicit OnStack(Arguments&&... arguments) : T(std::forward<Arguments>(arguments)...) {}
    ~OnStack() { dispose_transfer(*this); }
    OnStack(const OnStack&) = delete;
    OnStack& operator=(const OnStack&) = delete;
};

} // namespace minimpi::p2p
