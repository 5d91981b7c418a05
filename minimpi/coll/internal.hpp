// Blocking collectives for minimpi's own use.
//
// To a scheduler each is one Operation, unless `part_of` names the operation that it belongs to.
#pragma once

#include "comm/communicator.hpp"
#include "control/hooks.hpp"
#include "core/function_ref.hpp"

#include <cstddef>
#include <vector>

namespace minimpi::coll {

void barrier(Communicator& comm, control::Token part_of = control::no_token);
// A collective that needs no message, and so synchronises only if a scheduler says so.
void pass_through(Communicator& comm, control::Token part_of = control::no_token);
// One that never waits, but has its place in the order of collectives.
void pass_locally(Communicator& comm);
void broadcast_bytes(Communicator& comm, void* data, std::size_t bytes, int root,
                     control::Token part_of = control::no_token);
void allgather_bytes(Communicator& comm, const void* mine, void* all, std::size_t bytes_each,
                     control::Token part_of = control::no_token);

// Every rank's value, in rank order. T is trivially copyable.
template <class T>
std::vector<T> allgather_values(Communicator& comm, const T& mine,
                                control::Token part_of = control::no_token) {
    std::vector<T> all(comm.size());
    allgather_bytes(comm, &mine, all.data(), sizeof(T), part_of);
    return all;
}

// On an intercommunicator. `ours` and `theirs` get a value for each rank of their group.
void gather_bytes_from_both_groups(Communicator& comm, const void* mine, void* ours, void* theirs,
                                   std::size_t bytes_each);

// The values of the local group, then those of the remote one.
template <class T>
std::pair<std::vector<T>, std::vector<T>> gather_from_both_groups(Communicator& comm,
                                                                  const T& mine) {
    std::pair both{std::vector<T>(comm.size()), std::vector<T>(comm.peers().size())};
    gather_bytes_from_both_groups(comm, &mine, both.first.data(), both.second.data(), sizeof(T));
    return both;
}

// Gives each rank its list. `make_room` takes the total of the bytes that arrive, in rank order.
void deliver_bytes(Communicator& comm, std::span<const std::span<const std::byte>> for_rank,
                   FunctionRef<void*(std::size_t)> make_room, control::Token part_of);

template <class T>
std::vector<T> deliver_lists(Communicator& comm, const std::vector<std::vector<T>>& for_rank,
                             control::Token part_of) {
    std::vector<std::span<const std::byte>> bytes;
    bytes.reserve(for_rank.size());
    for (const std::vector<T>& list : for_rank)
        bytes.push_back(std::as_bytes(std::span(list)));
    std::vector<T> arrived;
    const auto make_room = [&](std::size_t total) -> void* {
        arrived.resize(total / sizeof(T));
        return arrived.data();
    };
    deliver_bytes(comm, bytes, make_room, part_of);
    return arrived;
}

} // namespace minimpi::coll
