// The progress engine: one poll of the transport and of each component.
#include "core/progress.hpp"

#include "control/seams.hpp"
#include "control/wildcards.hpp"
#include "core/component.hpp"
#include "core/error.hpp"
#include "transport/transport.hpp"

#include <mpi.h>
#include <new>

namespace minimpi {

// An error in here belongs to no particular call, and leaves a packet half handled: it is fatal.
[[gnu::noinline]] bool progress() try {
    bool worked = transport::progress();
    // Unrolled, the loop over a constant list becomes direct calls.
#pragma GCC unroll 16
    for (const Component* component : all_components())
        if (component->progress && component->progress())
            worked = true;
    if (control::attached() && control::resolve_overdue_wildcard())
        worked = true;
    if (worked)
        wake_local_threads();
    return worked;
} catch (const Error& error) {
    fatal(error.code, "%s", error.cause.data());
} catch (const std::bad_alloc&) {
    fatal(MPI_ERR_NO_MEM, "no memory is left for messages in flight");
}

} // namespace minimpi
