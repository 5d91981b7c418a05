// The one way into a transfer, for all of its forms.
#pragma once

#include "rma/window.hpp"

namespace minimpi::rma {

struct LocalArguments {
    const void* address = nullptr;
    std::int64_t count = 0;
    MPI_Datatype type = MPI_BYTE;
};

struct TargetArguments {
    int rank;
    std::int64_t displacement;
    std::int64_t count;
    MPI_Datatype type;
};

// A call's arguments, as the program gave them.
struct Order {
    Action action;
    TargetArguments target;
    LocalArguments source;
    LocalArguments result;
    MPI_Op op = MPI_REPLACE;
    const void* compare = nullptr;
};

// Checks the order and carries it out, or begins its transfer. `request` is null unless the call
// returns one.
void issue(Window& window, const Order& order, MPI_Request* request = nullptr);

} // namespace minimpi::rma
