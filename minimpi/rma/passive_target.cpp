// Locks and flushes.
#include "core/progress.hpp"
#include "rma/completion.hpp"
#include "rma/engine.hpp"
#include "rma/locks.hpp"
#include "rma/synchronisation.hpp"

namespace minimpi::rma {
namespace {

void acquire_lock(Window& window, int rank, Action request, int assertions, control::Token token) {
    Target& target = window.targets[rank];
    if ((assertions & MPI_MODE_NOCHECK) != 0) {
        target.access = Access::unchecked;
        return;
    }
    target.access = Access::changing;
    if (window.is_direct()) {
        claim_lock(window, rank, request == Action::lock_exclusive, token);
    } else {
        target.granted = false;
        send_notice(window, rank, {.action = request});
        wait_until([&] { return target.granted; }, [&] { window.awaits(token, rank); });
    }
    target.access = Access::locked;
}

// The locks were all taken with the same assertions.
void give_up_locks(Window& window, std::span<const int> ranks, control::Token token) {
    const bool checked = window.targets[ranks[0]].access == Access::locked;
    for (const int rank : ranks)
        window.targets[rank].access = Access::changing;
    complete_at_targets(window, ranks, checked ? Action::unlock : Action::flush, token);
    for (const int rank : ranks)
        window.targets[rank].access = Access::none;
}

void require_locked(Window& window, int rank) {
    const Access access = window.target(rank).access;
    if (access != Access::locked && access != Access::unchecked)
        fail(MPI_ERR_RMA_SYNC, "rank %d is not locked", rank);
}

void flush_ranks(Window& window, std::span<const int> ranks, int named_rank,
                 Completion completion) {
    const control::ScopedOperation operation = window.synchronisation(named_rank);
    if (completion == Completion::at_target)
        complete_at_targets(window, ranks, Action::flush, operation.token());
    else
        complete_at_origin(window, ranks, operation.token());
}

} // namespace

void lock(Window& window, int kind, int rank, int assertions) {
    require(kind == MPI_LOCK_SHARED || kind == MPI_LOCK_EXCLUSIVE, MPI_ERR_LOCKTYPE,
            "the lock is neither MPI_LOCK_SHARED nor MPI_LOCK_EXCLUSIVE");
    require_assertions_among(assertions, MPI_MODE_NOCHECK);
    if (window.locks_taken == 0)
        require_no_access_epoch(window);
    if (rank == MPI_PROC_NULL) {
        ++window.locks_taken;
        ++window.null_locks;
        return;
    }
    if (window.target(rank).access != Access::none)
        fail(MPI_ERR_RMA_SYNC, "this process has locked rank %d already", rank);
    ++window.locks_taken;
    const control::ScopedOperation operation = window.synchronisation(rank);
    acquire_lock(window, rank,
                 kind == MPI_LOCK_SHARED ? Action::lock_shared : Action::lock_exclusive, assertions,
                 operation.token());
}

void unlock(Window& window, int rank) {
    require(!window.locked_all, MPI_ERR_RMA_SYNC, "MPI_Win_lock_all needs MPI_Win_unlock_all");
    if (rank == MPI_PROC_NULL) {
        require(window.null_locks > 0, MPI_ERR_RMA_SYNC, "MPI_PROC_NULL is not locked");
        --window.null_locks;
    } else {
        require_locked(window, rank);
        const control::ScopedOperation operation = window.synchronisation(rank);
        give_up_locks(window, {&rank, 1}, operation.token());
    }
    --window.locks_taken;
}

void lock_all(Window& window, int assertions) {
    require_assertions_among(assertions, MPI_MODE_NOCHECK);
    require_no_access_epoch(window);
    window.locked_all = true;
    const control::ScopedOperation operation = window.synchronisation(MPI_PROC_NULL);
    // One by one in rank order. Otherwise two callers could each hold a lock that keeps out an
    // exclusive claim, behind which the other one waits.
    for (int rank = 0; rank < window.size(); ++rank)
        acquire_lock(window, rank, Action::lock_shared, assertions, operation.token());
}

void unlock_all(Window& window) {
    require(window.locked_all, MPI_ERR_RMA_SYNC, "MPI_Win_lock_all was not called");
    require_locked(window, window.size() - 1);
    const control::ScopedOperation operation = window.synchronisation(MPI_PROC_NULL);
    give_up_locks(window, window.ranks, operation.token());
    window.locked_all = false;
}

void flush(Window& window, int rank, Completion completion) {
    if (rank == MPI_PROC_NULL)
        return;
    require_locked(window, rank);
    flush_ranks(window, {&rank, 1}, rank, completion);
}

void flush_all(Window& window, Completion completion) {
    require(window.in_passive_epoch(), MPI_ERR_RMA_SYNC, "no rank is locked");
    flush_ranks(window, window.ranks, MPI_PROC_NULL, completion);
}

} // namespace minimpi::rma
