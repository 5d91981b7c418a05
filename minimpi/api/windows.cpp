// The calls that make, free and synchronise a window.
#include "api/entry.hpp"
#include "comm/error_handler.hpp"
#include "comm/group.hpp"
#include "rma/completion.hpp"
#include "rma/synchronisation.hpp"

using namespace minimpi;

namespace {

rma::Window& make_window(MPI_Win* handle, MPI_Comm comm, int flavor, void* base, MPI_Aint size,
                         int unit) {
    MPI_Win& result = api::out(handle);
    rma::Window& window = rma::create_window(communicator_from(comm), flavor, base, size, unit);
    result = static_cast<MPI_Win>(window.handle);
    return window;
}

} // namespace

MINIMPI_EXPORT(Win_create);
int PMPI_Win_create(void* base, MPI_Aint size, int disp_unit, MPI_Info /*info*/, MPI_Comm comm,
                    MPI_Win* win) {
    return api::call(MINIMPI_HERE, comm,
                     [&] { make_window(win, comm, MPI_WIN_FLAVOR_CREATE, base, size, disp_unit); });
}

MINIMPI_EXPORT(Win_allocate);
int PMPI_Win_allocate(MPI_Aint size, int disp_unit, MPI_Info /*info*/, MPI_Comm comm, void* baseptr,
                      MPI_Win* win) {
    return api::call(MINIMPI_HERE, comm, [&] {
        void*& base = api::out(static_cast<void**>(baseptr));
        base = make_window(win, comm, MPI_WIN_FLAVOR_ALLOCATE, nullptr, size, disp_unit).base;
    });
}

MINIMPI_EXPORT(Win_free);
int PMPI_Win_free(MPI_Win* win) {
    return api::call(MINIMPI_HERE, win ? *win : nullptr, [&] {
        rma::free_window(rma::window_from(api::out(win)));
        *win = MPI_WIN_NULL;
    });
}

MINIMPI_EXPORT(Win_lock);
int PMPI_Win_lock(int lock_type, int rank, int assertions, MPI_Win win) {
    return api::call(MINIMPI_HERE, win,
                     [&] { rma::lock(rma::window_from(win), lock_type, rank, assertions); });
}

MINIMPI_EXPORT(Win_unlock);
int PMPI_Win_unlock(int rank, MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] { rma::unlock(rma::window_from(win), rank); });
}

MINIMPI_EXPORT(Win_lock_all);
int PMPI_Win_lock_all(int assertions, MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] { rma::lock_all(rma::window_from(win), assertions); });
}

MINIMPI_EXPORT(Win_unlock_all);
int PMPI_Win_unlock_all(MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] { rma::unlock_all(rma::window_from(win)); });
}

MINIMPI_EXPORT(Win_flush);
int PMPI_Win_flush(int rank, MPI_Win win) {
    return api::call(MINIMPI_HERE, win,
                     [&] { rma::flush(rma::window_from(win), rank, rma::Completion::at_target); });
}

MINIMPI_EXPORT(Win_flush_local);
int PMPI_Win_flush_local(int rank, MPI_Win win) {
    return api::call(MINIMPI_HERE, win,
                     [&] { rma::flush(rma::window_from(win), rank, rma::Completion::at_origin); });
}

MINIMPI_EXPORT(Win_flush_all);
int PMPI_Win_flush_all(MPI_Win win) {
    return api::call(MINIMPI_HERE, win,
                     [&] { rma::flush_all(rma::window_from(win), rma::Completion::at_target); });
}

MINIMPI_EXPORT(Win_flush_local_all);
int PMPI_Win_flush_local_all(MPI_Win win) {
    return api::call(MINIMPI_HERE, win,
                     [&] { rma::flush_all(rma::window_from(win), rma::Completion::at_origin); });
}

MINIMPI_EXPORT(Win_fence);
int PMPI_Win_fence(int assertions, MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] { rma::fence(rma::window_from(win), assertions); });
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
    return api::call(MINIMPI_HERE, win, [&] { rma::close_access(rma::window_from(win)); });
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

// Only this process writes its window, so there is no second copy to bring into step.
MINIMPI_EXPORT(Win_sync);
int PMPI_Win_sync(MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::window_from(win);
        rma::poll_once();
    });
}

MINIMPI_EXPORT(Win_get_group);
int PMPI_Win_get_group(MPI_Win win, MPI_Group* group) {
    return api::call(MINIMPI_HERE, win, [&] {
        api::out(group) = make_group_handle(rma::window_from(win).comm->group->world_ranks);
    });
}

MINIMPI_EXPORT(Win_set_errhandler);
int PMPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler errhandler) {
    return api::call(MINIMPI_HERE, win,
                     [&] { set_error_handler(rma::window_from(win), errhandler); });
}
