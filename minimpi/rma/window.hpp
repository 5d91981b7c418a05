// A window: its memory, and the state of its epochs with each rank.
#pragma once

#include "attribute/attributes.hpp"
#include "comm/communicator.hpp"
#include "control/seams.hpp"
#include "info/info.hpp"
#include "rma/attachments.hpp"
#include "rma/transfer.hpp"
#include "transport/shared_block.hpp"

#include <vector>

namespace minimpi::rma {

// What a rank tells the others when the window is made.
struct Region {
    std::int64_t bytes = 0;
    std::int32_t unit = 1; // of displacements
    std::uint32_t slot = 0;
    const void* base = nullptr;  // in that rank's addresses, by which the checks name its memory
    std::uint64_t alignment = 0; // that its rank asks of allocated memory
};

struct Locks;

enum class Access : std::uint8_t {
    none,
    changing, // a call that opens or closes the epoch is waiting
    locked,
    unchecked, // MPI_MODE_NOCHECK: the target knows of no lock
    started,
};

// Another rank, or this one, as the target of this rank's transfers.
struct Target {
    Access access = Access::none;
    bool granted = false;
    int posts = 0; // that no MPI_Win_start has used yet

    // Null unless the window is direct.
    std::byte* memory = nullptr;
    Locks* locks = nullptr;
    bool exclusive = false; // the kind of lock that this rank holds there

    std::uint64_t released = 0;  // transfers that are free to go,
    std::uint64_t sent = 0;      // have left,
    std::uint64_t confirmed = 0; // and are known to be applied
    bool newest_fetches = false; // then its result confirms them all
    std::uint64_t results_due = 0;
    std::uint64_t results_received = 0;
    std::vector<std::uint32_t> open_tickets;

    List<Transfer> awaiting_result;
    // Only a scheduler fills these.
    List<Transfer> held;
    List<Transfer> holding_result;
    int held_accumulates = 0;
    std::vector<control::Token> tokens;

    // Whether a flush has nothing to do.
    bool is_settled() const {
        return confirmed == released && results_received == results_due && held.empty() &&
               holding_result.empty() && tokens.empty();
    }
};

// Another rank, or this one, as the origin of transfers to this rank.
struct Origin {
    std::uint64_t applied = 0;
    bool exposed = false; // posted to, and has yet to complete
};

// The lock on this rank's memory if the window is not direct, granted in the order of the requests.
struct Lock {
    struct Claim {
        int rank;
        bool exclusive;
    };
    std::vector<Claim> waiting;
    int holders = 0;
    bool exclusive = false;
};

struct Window : ErrorScope {
    static constexpr ObjectKind object_kind = ObjectKind::window;

    Communicator* comm = nullptr; // a duplicate of its own
    void* base = nullptr;
    int flavor = MPI_WIN_FLAVOR_CREATE;
    transport::SharedBlock shared;
    Attachments attachments;
    std::string name;
    Attributes attributes;
    Hints hints;

    std::vector<int> ranks; // all of them, in order
    std::vector<Region> regions;
    std::vector<Target> targets;
    std::vector<Origin> origins;
    Lock lock;
    std::uint32_t tickets_issued = 0;
    std::optional<Header> refusal; // the first that the program has yet to hear of

    int locks_taken = 0; // by MPI_Win_lock
    int null_locks = 0;  // those of them on MPI_PROC_NULL
    bool locked_all = false;
    bool started = false;
    bool posted = false;
    bool after_fence = false;    // a transfer would open a fence epoch,
    bool in_fence_epoch = false; // and one has

    Window() = default;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    int size() const { return static_cast<int>(ranks.size()); }
    // Whether origins reach its memory and locks themselves, and not through messages.
    bool is_direct() const { return shared.data() != nullptr; }
    AttributeOwner as_owner() const { return {object_kind, handle}; }
    bool in_passive_epoch() const { return locks_taken > 0 || locked_all; }
    // Fails with MPI_ERR_RANK if there is none.
    Target& target(int rank);
    // How a scheduler sees a transfer or synchronisation; MPI_PROC_NULL stands for several targets.
    control::Operation operation(int rank, std::uint64_t bytes = 0) const;
    control::ScopedOperation synchronisation(int rank) const {
        return control::ScopedOperation(control::attached() ? operation(rank)
                                                            : control::Operation{});
    }
    void awaits(control::Token token, int rank) const {
        control::awaits(token, comm->world_rank_of(rank));
    }
};

// Fails with MPI_ERR_WIN for a bad handle.
Window& window_from(MPI_Win handle);

// Collective. The flavours that allocate ignore `base`.
Window& create_window(Communicator& parent, int flavor, void* base, std::int64_t bytes,
                      std::int64_t unit, const Hints& hints);
void change_hints(Window& window, const Hints& hints);
void free_window(Window& window);

// Fails with MPI_ERR_RMA_RANGE, once, if a target has refused a transfer.
void report_refusal(Window& window);

// Fails with MPI_ERR_RMA_SYNC if a lock, MPI_Win_start or a fence has opened one.
void require_no_access_epoch(const Window& window);
// Fails with MPI_ERR_ASSERT if other bits are set.
void require_assertions_among(int assertions, int allowed);

} // namespace minimpi::rma
