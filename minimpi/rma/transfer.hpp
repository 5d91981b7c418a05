// One transfer at its origin, from the call that issues it until its buffers are free again.
#pragma once

#include "core/list.hpp"
#include "datatype/operation.hpp"
#include "rma/protocol.hpp"

#include <vector>

namespace minimpi::rma {

struct Window;
struct Target;
struct TransferRequest;

// A buffer of the program's. The default is an empty one.
struct Memory {
    const Datatype* type = &byte_type();
    void* address = nullptr;
    std::uint64_t bytes = 0;
};

// What a transfer is to do, once it has been checked. It keeps nothing alive.
struct Move {
    Action action;
    int rank;
    const Datatype* type;    // at the target
    std::int64_t offset = 0; // in the window, in bytes
    Memory source;
    Memory result; // with only the bytes that will arrive
    Operator op;
    const void* compare = nullptr;

    bool fetches() const { return action != Action::put && action != Action::accumulate; }
    bool is_ordered() const { return action != Action::put && action != Action::get; }
};

// What the checks need to know of a transfer that has just been issued.
struct Begun {
    control::Token token;
    const void* target_address;
    bool is_held; // it touches no buffer before a synchronisation or its request completes it
};

// A move that outlives its call. It is in one list at a time (held, outgoing, awaiting_result,
// holding_result), or with the transport, and deletes itself after its last step.
struct Transfer : Move {
    Transfer(Window& on, const Move& move);

    Link<Transfer> link;
    Window* window;
    std::array<TypeRef, 3> types_in_use;
    std::vector<std::int64_t> prefix;
    std::uint64_t prefix_bytes = 0;
    std::uint64_t ordinal = 0; // among those sent to its target
    TransferRequest* request = nullptr;
    bool result_lands_late = false;
    std::vector<std::byte> source_copy;
    std::vector<std::byte> result_copy;

    Target& target() const;

    // Holds it back or releases it. `handle` may be null.
    void begin(const Begun& begun, MPI_Request* handle);
    // Frees the program's source buffer while the transfer is held.
    void copy_source();
    // False if it has to be tried again later.
    bool leave();
    void receive(std::uint64_t first, std::span<const std::byte> piece, bool is_last);
    void land_result();

    // Takes it out of the held list, after the held accumulates that it must follow.
    void stop_holding();

private:
    bool copy_between_processes() const;
    void release_to_target();
    bool apply_directly();
    void send();
    void after_sending();
    void after_result();
    void retire();
};

// The request of a transfer that is over, or has nothing to do.
MPI_Request finished_request(Window& window, control::Token token);

} // namespace minimpi::rma
