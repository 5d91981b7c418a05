// Blocking collectives for minimpi's own use.
//
// To a scheduler each is one Operation, unless `part_of` names the operation that it belongs to.
#pragma once

#include "comm/communicator.hpp"
#include "control/hooks.hpp"

#include <cstddef>
#include <vector>

namespace minimpi::coll {

void barrier(Communicator& comm, control::Token part_of = control::no_token);
// A collective that needs no message, and so synchronises only if a scheduler says so.
void pass_through(Communicator& comm, control::Token part_of = control::no_token);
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

} // namespace minimpi::coll
