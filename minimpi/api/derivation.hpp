// What the calls that make a communicator from another share.
#pragma once

#include "api/entry.hpp"
#include "comm/communicator.hpp"

namespace minimpi::api {

// `make` takes the parent, and returns the new communicator or null.
template <class Make>
int derive_communicator(Site site, MPI_Comm parent, MPI_Comm* result, Make make) {
    return call(site, parent, [&] {
        out(result) = MPI_COMM_NULL;
        if (const Communicator* child = make(communicator_from(parent)))
            *result = static_cast<MPI_Comm>(child->handle);
    });
}

} // namespace minimpi::api
