// The calls that synchronise a window.
#include "api/entry.hpp"
#include "comm/group.hpp"
#include "rma/completion.hpp"
#include "rma/synchronisation.hpp"

using namespace minimpi;

namespace {

// For a call that completes transfers, and so is where the program hears of one that was refused.
template <class Complete>
int complete_transfers(api::Site site, MPI_Win handle, Complete complete) {
    return api::call(site, handle, [&] {
        rma::Window& window = rma::window_from(handle);
        complete(window);
        rma::report_refusal(window);
    });
}

} // namespace

MINIMPI_EXPORT(Win_lock);
int PMPI_Win_lock(int lock_type, int rank, int assertions, MPI_Win win) {
    return api::call(MINIMPI_HERE, win,
                     [&] { rma::lock(rma::window_from(win), lock_type, rank, assertions); });
}

MINIMPI_EXPORT(Win_unlock);
int PMPI_Win_unlock(int rank, MPI_Win win) {
    return complete_transfers(MINIMPI_HERE, win,
                              [&](rma::Window& window) { rma::unlock(window, rank); });
}

MINIMPI_EXPORT(Win_lock_all);
int PMPI_Win_lock_all(int assertions, MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] { rma::lock_all(rma::window_from(win), assertions); });
}

MINIMPI_EXPORT(Win_unlock_all);
int PMPI_Win_unlock_all(MPI_Win win) {
    return complete_transfers(MINIMPI_HERE, win,
                              [&](rma::Window& window) { rma::unlock_all(window); });
}

MINIMPI_EXPORT(Win_flush);
[[gnu::flatten]] int PMPI_Win_flush(int rank, MPI_Win win) {
    return complete_transfers(MINIMPI_HERE, win, [&](rma::Window& window) {
        rma::flush(window, rank, rma::Completion::at_target);
    });
}

MINIMPI_EXPORT(Win_flush_local);
[[gnu::flatten]] int PMPI_Win_flush_local(int rank, MPI_Win win) {
    return complete_transfers(MINIMPI_HERE, win, [&](rma::Window& window) {
        rma::flush(window, rank, rma::Completion::at_origin);
    });
}

MINIMPI_EXPORT(Win_flush_all);
int PMPI_Win_flush_all(MPI_Win win) {
    return complete_transfers(MINIMPI_HERE, win, [&](rma::Window& window) {
        rma::flush_all(window, rma::Completion::at_target);
    });
}

MINIMPI_EXPORT(Win_flush_local_all);
int PMPI_Win_flush_local_all(MPI_Win win) {
    return complete_transfers(MINIMPI_HERE, win, [&](rma::Window& window) {
        rma::flush_all(window, rma::Completion::at_origin);
    });
}

MINIMPI_EXPORT(Win_fence);
int PMPI_Win_fence(int assertions, MPI_Win win) {
    return complete_transfers(MINIMPI_HERE, win,
                              [&](rma::Window& window) { rma::fence(window, assertions); });
}

MINIMPI_EXPORT(Win_post);
int PMPI_Win_post(MPI_Group group, int assertions, MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::open_exposure(rma::window_from(win), group_from(group), assertions);
    });
}

MINIMPI_EXPORT(Win_start);
int PMPI_Win_start(MPI_Group group, int assertions, MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::open_access(rma::window_from(win), group_from(group), assertions);
    });
}

MINIMPI_EXPORT(Win_complete);
int PMPI_Win_complete(MPI_Win win) {
    return complete_transfers(MINIMPI_HERE, win,
                              [&](rma::Window& window) { rma::close_access(window); });
}

MINIMPI_EXPORT(Win_wait);
int PMPI_Win_wait(MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] { rma::close_exposure(rma::window_from(win)); });
}

MINIMPI_EXPORT(Win_test);
int PMPI_Win_test(MPI_Win win, int* flag) {
    return api::call(MINIMPI_HERE, win, [&] {
        int& closed = api::out(flag);
        closed = rma::try_close_exposure(rma::window_from(win)) ? 1 : 0;
    });
}

// A window has no second copy to bring into step.
MINIMPI_EXPORT(Win_sync);
int PMPI_Win_sync(MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::window_from(win);
        rma::poll_window();
    });
}
