// One transfer at its origin, from the call that issues it until its buffers are free again.
#pragma once

#include "core/list.hpp"
#include "datatype/datatype.hpp"
#include "rma/protocol.hpp"

#include <vector>

namespace minimpi::rma {

struct Window;
struct Target;
struct TransferRequest;

// A buffer of the program's. The default is an empty one.
struct Memory {
    TypeRef type = byte_type();
    void* address = nullptr;
    std::uint64_t bytes = 0;
};

// What the checks need to know of a transfer that has just been issued.
struct Begun {
    control::Token token;
    const void* target_address;
    bool is_held; // it touches no buffer before a synchronisation or its request completes it
};

// It is in one list at a time (held, outgoing, awaiting_result, holding_result), or with the
// transport, and deletes itself after its last step.
struct Transfer {
    Link<Transfer> link;
    Window* window = nullptr;
    int rank = 0;
    Header header;
    std::vector<std::int64_t> prefix;
    Memory source;
    Memory result;
    TransferRequest* request = nullptr;
    bool result_lands_late = false;
    std::vector<std::byte> source_copy;
    std::vector<std::byte> result_copy;

    bool fetches() const {
        return header.action != Action::put && header.action != Action::accumulate;
    }
    bool is_ordered() const { return header.action != Action::put && header.action != Action::get; }
    Target& target() const;

    // Holds it back if a scheduler says so, and otherwise releases it. `handle` may be null.
    Begun begin(MPI_Request* handle);
    // Frees the program's source buffer while the transfer is held.
    void copy_source();
    void send();
    void receive(std::uint64_t offset, std::span<const std::byte> piece, bool is_last);
    void land_result();

    // Takes it out of the held list, after the held accumulates that it must follow.
    void stop_holding();

private:
    void release_to_target();
    void after_sending();
    void retire();
};

// The request of a transfer that has nothing to do.
MPI_Request finished_request(Window& window);

} // namespace minimpi::rma
