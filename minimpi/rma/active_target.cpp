// Fences, and post, start, complete and wait. Assertions are promises that these need not use.
#include "coll/internal.hpp"
#include "control/offer.hpp"
#include "core/process.hpp"
#include "core/progress.hpp"
#include "rma/completion.hpp"
#include "rma/engine.hpp"
#include "rma/synchronisation.hpp"

#include <algorithm>

namespace minimpi::rma {
namespace {

std::vector<int> ranks_in_window(const Window& window, const Group& group) {
    std::vector<int> by_world_rank(process.size, MPI_UNDEFINED);
    for (int rank = 0; rank < window.size(); ++rank)
        by_world_rank[window.comm->world_rank_of(rank)] = rank;
    std::vector<int> ranks = group.world_ranks;
    for (int& rank : ranks) {
        rank = by_world_rank[rank];
        require(rank != MPI_UNDEFINED, MPI_ERR_GROUP,
                "the group has a process that the window has not");
    }
    return ranks;
}

bool all_origins_completed(const Window& window) {
    return std::ranges::none_of(window.origins, &Origin::exposed);
}

void name_exposed_origins(const Window& window, control::Token token) {
    for (int rank = 0; rank < window.size(); ++rank)
        if (window.origins[rank].exposed)
            window.awaits(token, rank);
}

void require_posted(const Window& window) {
    require(window.posted, MPI_ERR_RMA_SYNC, "MPI_Win_post was not called");
}

} // namespace

void fence(Window& window, int assertions) {
    require_assertions_among(assertions, MPI_MODE_NOSTORE | MPI_MODE_NOPUT | MPI_MODE_NOPRECEDE |
                                             MPI_MODE_NOSUCCEED);
    require(!window.in_passive_epoch() && !window.started && !window.posted, MPI_ERR_RMA_SYNC,
            "an epoch of another kind is open");
    require(!window.in_fence_epoch || (assertions & MPI_MODE_NOPRECEDE) == 0, MPI_ERR_RMA_SYNC,
            "transfers precede a fence with MPI_MODE_NOPRECEDE");
    const control::ScopedOperation operation(
        {.kind = control::Operation::Kind::collective, .context = window.comm->context});
    if (std::exchange(window.in_fence_epoch, false))
        complete_at_targets(window, window.ranks, Action::flush, operation.token());
    coll::barrier(*window.comm, operation.token());
    check::on<check::fence_passed>(window);
    window.after_fence = (assertions & MPI_MODE_NOSUCCEED) == 0;
}

void open_exposure(Window& window, const Group& group, int assertions) {
    require_assertions_among(assertions, MPI_MODE_NOCHECK | MPI_MODE_NOSTORE | MPI_MODE_NOPUT);
    require(!window.posted, MPI_ERR_RMA_SYNC, "the last MPI_Win_post has no matching MPI_Win_wait");
    const std::vector<int> ranks = ranks_in_window(window, group);
    const control::ScopedOperation operation = window.synchronisation(MPI_PROC_NULL);
    window.posted = true;
    for (const int rank : ranks) {
        window.origins[rank].exposed = true;
        send_notice(window, rank, {.action = Action::post});
    }
}

void open_access(Window& window, const Group& group, int assertions) {
    require_assertions_among(assertions, MPI_MODE_NOCHECK);
    require_no_access_epoch(window);
    const std::vector<int> ranks = ranks_in_window(window, group);
    const control::ScopedOperation operation = window.synchronisation(MPI_PROC_NULL);
    window.started = true;
    for (const int rank : ranks) {
        Target& target = window.targets[rank];
        wait_until([&] { return target.posts > 0; },
                   [&] { window.awaits(operation.token(), rank); });
        --target.posts;
        target.access = Access::started;
    }
}

void close_access(Window& window) {
    require(window.started, MPI_ERR_RMA_SYNC, "MPI_Win_start was not called");
    const control::ScopedOperation operation = window.synchronisation(MPI_PROC_NULL);
    const std::vector<int> ranks = accessible_ranks(window);
    for (const int rank : ranks)
        window.targets[rank].access = Access::none;
    complete_at_targets(window, ranks, Action::complete, operation.token());
    window.started = false;
}

void close_exposure(Window& window) {
    require_posted(window);
    const control::ScopedOperation operation = window.synchronisation(MPI_PROC_NULL);
    wait_until([&] { return all_origins_completed(window); },
               [&] { name_exposed_origins(window, operation.token()); });
    window.posted = false;
}

bool try_close_exposure(Window& window) {
    require_posted(window);
    poll_once();
    const auto gather = [&](control::Offer& offer) {
        if (all_origins_completed(window))
            offer.add(0, control::no_token);
        else
            offer.not_ready.push_back(0);
    };
    window.posted = control::attached()
                        ? control::settle(control::ChoiceKind::request_pick, control::no_token,
                                          control::Manner::polls, gather,
                                          [&] {
                                              name_exposed_origins(window, control::no_token);
                                          }) == control::nothing
                        : !all_origins_completed(window);
    return !window.posted;
}

} // namespace minimpi::rma
