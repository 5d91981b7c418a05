// The calls that make and free windows, and those on the memory behind them.
#include "api/entry.hpp"
#include "rma/sharing.hpp"

using namespace minimpi;

namespace {

rma::Window& make_window(MPI_Win* handle, MPI_Comm comm, MPI_Info info, int flavor, void* base,
                         MPI_Aint size, int unit) {
    MPI_Win& result = api::out(handle);
    rma::Window& window =
        rma::create_window(communicator_from(comm), flavor, base, size, unit, hints_from(info));
    result = static_cast<MPI_Win>(window.handle);
    return window;
}

int allocate_window(api::Site site, int flavor, MPI_Aint size, int unit, MPI_Info info,
                    MPI_Comm comm, void* baseptr, MPI_Win* win) {
    return api::call(site, comm, [&] {
        void*& base = api::out(static_cast<void**>(baseptr));
        base = make_window(win, comm, info, flavor, nullptr, size, unit).base;
    });
}

rma::Attachments& attachments_of(MPI_Win handle) {
    rma::Window& window = rma::window_from(handle);
    require(window.flavor == MPI_WIN_FLAVOR_DYNAMIC, MPI_ERR_RMA_FLAVOR,
            "the window was not made by MPI_Win_create_dynamic");
    return window.attachments;
}

} // namespace

MINIMPI_EXPORT(Win_create);
int PMPI_Win_create(void* base, MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm,
                    MPI_Win* win) {
    return api::call(MINIMPI_HERE, comm, [&] {
        make_window(win, comm, info, MPI_WIN_FLAVOR_CREATE, base, size, disp_unit);
    });
}

MINIMPI_EXPORT(Win_allocate);
int PMPI_Win_allocate(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void* baseptr,
                      MPI_Win* win) {
    return allocate_window(MINIMPI_HERE, MPI_WIN_FLAVOR_ALLOCATE, size, disp_unit, info, comm,
                           baseptr, win);
}

MINIMPI_EXPORT(Win_allocate_shared);
int PMPI_Win_allocate_shared(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm,
                             void* baseptr, MPI_Win* win) {
    return allocate_window(MINIMPI_HERE, MPI_WIN_FLAVOR_SHARED, size, disp_unit, info, comm,
                           baseptr, win);
}

MINIMPI_EXPORT(Win_create_dynamic);
int PMPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win* win) {
    return api::call(MINIMPI_HERE, comm, [&] {
        make_window(win, comm, info, MPI_WIN_FLAVOR_DYNAMIC, MPI_BOTTOM, 0, 1);
    });
}

MINIMPI_EXPORT(Win_free);
int PMPI_Win_free(MPI_Win* win) {
    return api::call(MINIMPI_HERE, win ? *win : nullptr, [&] {
        rma::free_window(rma::window_from(api::out(win)));
        *win = MPI_WIN_NULL;
    });
}

MINIMPI_EXPORT(Win_shared_query);
int PMPI_Win_shared_query(MPI_Win win, int rank, MPI_Aint* size, int* disp_unit, void* baseptr) {
    return api::call(MINIMPI_HERE, win, [&] {
        const rma::SharedRegion region = rma::shared_region(rma::window_from(win), rank);
        api::out(size) = region.bytes;
        api::out(disp_unit) = region.unit;
        api::out(static_cast<void**>(baseptr)) = region.base;
    });
}

MINIMPI_EXPORT(Win_attach);
int PMPI_Win_attach(MPI_Win win, void* base, MPI_Aint size) {
    return api::call(MINIMPI_HERE, win, [&] { attachments_of(win).attach(base, size); });
}

MINIMPI_EXPORT(Win_detach);
int PMPI_Win_detach(MPI_Win win, const void* base) {
    return api::call(MINIMPI_HERE, win, [&] { attachments_of(win).detach(base); });
}
