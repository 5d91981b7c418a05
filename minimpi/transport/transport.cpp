// The shared-memory transport as a component, and its share of progress.
#include "core/component.hpp"
#include "transport/wire.hpp"

#include <mpi.h>

namespace minimpi {
namespace {

int open_shared_memory() {
    transport::map_segment();
    transport::open_inbox();
    transport::open_outboxes();
    return MPI_SUCCESS;
}

void close_shared_memory() {
    transport::close_outboxes();
    transport::close_fastboxes();
    transport::unmap_segment();
}

} // namespace

// The progress engine calls the transport directly, ahead of all components.
extern const Component shared_memory_component{"transport", "sm", open_shared_memory,
                                               close_shared_memory, nullptr};

[[gnu::flatten]] bool transport::progress() {
    end_burst();
    bool worked = poll_inbox();
    worked |= poll_active_fastboxes();
    worked |= push_backlogs();
    return worked;
}

} // namespace minimpi
