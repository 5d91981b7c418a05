// Makes and frees windows.
#include "rma/window.hpp"

#include "coll/internal.hpp"
#include "comm/creation.hpp"
#include "comm/error_handler.hpp"
#include "info/surroundings.hpp"
#include "rma/allocation.hpp"
#include "rma/engine.hpp"
#include "rma/sharing.hpp"
#include "transport/direct_copy.hpp"

#include <memory>
#include <numeric>

namespace minimpi::rma {
namespace {

// All are promises that minimpi has no use for.
constexpr std::array<KnownHint, 9> window_hints{{
    {"no_locks", "false"},
    {"accumulate_ordering", "rar,raw,war,waw"},
    {"accumulate_ops", "same_op_no_op"},
    {"mpi_accumulate_granularity", "0"},
    {"same_size", "false"},
    {"same_disp_unit", "false"},
    {"alloc_shared_noncontig", "false"},
    {"mpi_memory_alloc_kinds", memory_kinds},
    {"mpi_assert_memory_alloc_kinds", nullptr},
}};

} // namespace

Window::~Window() {
    withdraw(*this);
    if (comm)
        release(comm);
    release_error_handler(error_handler);
}

Target& Window::target(int rank) {
    if (rank < 0 || rank >= size())
        fail(MPI_ERR_RANK, "the target rank %d is not in a window of %d ranks", rank, size());
    return targets[rank];
}

control::Operation Window::operation(int rank, std::uint64_t bytes) const {
    return {.kind = control::Operation::Kind::rma,
            .peer = rank == MPI_PROC_NULL ? control::no_peer : comm->world_rank_of(rank),
            .context = comm->context,
            .bytes = bytes};
}

Window& window_from(MPI_Win handle) {
    Window* window = object_behind<Window>(handle);
    require(window != nullptr && window->handle != nullptr, MPI_ERR_WIN,
            "the window is null, freed or not a window");
    return *window;
}

Window& create_window(Communicator& parent, int flavor, void* base, std::int64_t bytes,
                      std::int64_t unit, const Hints& hints) {
    require_intracommunicator(parent);
    require(bytes >= 0, MPI_ERR_SIZE, "the window's size is negative");
    require(unit > 0 && unit <= INT32_MAX, MPI_ERR_DISP,
            "the displacement unit is not a positive int");
    require(base != nullptr || bytes == 0 || flavor != MPI_WIN_FLAVOR_CREATE, MPI_ERR_BASE,
            "the window's base is null");

    std::unique_ptr<Window, void (*)(Window*)> window(create<Window>(), release<Window>);
    window->handle = window.get();
    window->error_handler = MPI_ERRORS_ARE_FATAL;
    window->flavor = flavor;
    window->base = base;
    const std::size_t alignment = flavor == MPI_WIN_FLAVOR_ALLOCATE ? alignment_from(hints) : 0;
    window->hints = hints_in_use(window_hints, {});
    keep_known_hints(window_hints, hints, window->hints);
    window->ranks.resize(parent.size());
    std::iota(window->ranks.begin(), window->ranks.end(), 0);
    window->targets.resize(parent.size());
    window->origins.resize(parent.size());

    const control::ScopedOperation creation(
        {.kind = control::Operation::Kind::collective, .context = parent.context});
    window->comm = duplicate_communicator(parent, creation.token());
    if (flavor == MPI_WIN_FLAVOR_CREATE)
        transport::offer_direct_copies();
    const Region mine{bytes, static_cast<std::int32_t>(unit), enrol(*window), base, alignment};
    window->regions = coll::allgather_values(*window->comm, mine, creation.token());
    if (flavor == MPI_WIN_FLAVOR_SHARED || flavor == MPI_WIN_FLAVOR_ALLOCATE)
        share_memory(*window, creation.token());
    // A rank that left early could otherwise ask for a reply before this one knows where to send
    // it.
    coll::barrier(*window->comm, creation.token());
    return *window.release();
}

void change_hints(Window& window, const Hints& hints) {
    keep_known_hints(window_hints, hints, window.hints);
    coll::pass_through(*window.comm);
}

void report_refusal(Window& window) {
    if (window.refusal) [[unlikely]]
        fail(MPI_ERR_RMA_RANGE,
             "a transfer to rank %d names memory that is not attached to the window there",
             std::exchange(window.refusal, {})->sender);
}

void free_window(Window& window) {
    require_no_access_epoch(window);
    require(!window.posted, MPI_ERR_RMA_SYNC, "MPI_Win_post has no matching MPI_Win_wait");
    window.attributes.erase_all(window.as_owner());
    // Other ranks may go on using this one's memory until they get here too.
    coll::barrier(*window.comm);
    window.handle = nullptr; // a request may keep the object alive
    release(&window);
}

void require_no_access_epoch(const Window& window) {
    require(!window.in_passive_epoch(), MPI_ERR_RMA_SYNC, "a lock on the window is still held");
    require(!window.started, MPI_ERR_RMA_SYNC, "MPI_Win_start has no matching MPI_Win_complete");
    require(!window.in_fence_epoch, MPI_ERR_RMA_SYNC, "transfers still await an MPI_Win_fence");
}

void require_assertions_among(int assertions, int allowed) {
    require((assertions & ~allowed) == 0, MPI_ERR_ASSERT,
            "an assertion is not one that this call takes");
}

} // namespace minimpi::rma
