// What a window says about itself: its name, attributes, hints, group and error handler.
#include "api/error_handlers.hpp"
#include "attribute/name.hpp"
#include "comm/error_handler.hpp"
#include "rma/window.hpp"

using namespace minimpi;

namespace {

std::optional<void*> window_attribute(rma::Window& window, int key) {
    static int model = MPI_WIN_UNIFIED;
    rma::Region& own = window.regions[window.comm->rank];
    switch (key) {
    case MPI_WIN_BASE: return window.base;
    case MPI_WIN_SIZE: return &own.bytes;
    case MPI_WIN_DISP_UNIT: return &own.unit;
    case MPI_WIN_CREATE_FLAVOR: return &window.flavor;
    case MPI_WIN_MODEL: return &model;
    default: return window.attributes.find(window.as_owner(), key);
    }
}

} // namespace

MINIMPI_EXPORT(Win_set_name);
int PMPI_Win_set_name(MPI_Win win, const char* name) {
    return api::call(MINIMPI_HERE, win,
                     [&] { rma::window_from(win).name = object_name_from(name); });
}

MINIMPI_EXPORT(Win_get_name);
int PMPI_Win_get_name(MPI_Win win, char* name, int* length) {
    return api::call(MINIMPI_HERE, win, [&] {
        write_object_name(win == MPI_WIN_NULL ? "MPI_WIN_NULL" : rma::window_from(win).name, name,
                          length);
    });
}

MINIMPI_EXPORT(Win_create_keyval);
int PMPI_Win_create_keyval(MPI_Win_copy_attr_function* copy, MPI_Win_delete_attr_function* erase,
                           int* key, void* extra_state) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        int& result = api::out(key);
        result = create_key(ObjectKind::window, copy, erase, extra_state);
    });
}

MINIMPI_EXPORT(Win_free_keyval);
int PMPI_Win_free_keyval(int* key) {
    return api::call(MINIMPI_HERE, nullptr, [&] { free_key(ObjectKind::window, api::out(key)); });
}

MINIMPI_EXPORT(Win_set_attr);
int PMPI_Win_set_attr(MPI_Win win, int key, void* value) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::Window& window = rma::window_from(win);
        window.attributes.set(window.as_owner(), key, value);
    });
}

MINIMPI_EXPORT(Win_get_attr);
int PMPI_Win_get_attr(MPI_Win win, int key, void* value, int* flag) {
    return api::call(MINIMPI_HERE, win, [&] {
        write_attribute(window_attribute(rma::window_from(win), key), value, flag);
    });
}

MINIMPI_EXPORT(Win_delete_attr);
int PMPI_Win_delete_attr(MPI_Win win, int key) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::Window& window = rma::window_from(win);
        window.attributes.erase(window.as_owner(), key);
    });
}

MINIMPI_EXPORT(Win_set_info);
int PMPI_Win_set_info(MPI_Win win, MPI_Info info) {
    return api::call(MINIMPI_HERE, win,
                     [&] { rma::change_hints(rma::window_from(win), hints_from(info)); });
}

MINIMPI_EXPORT(Win_get_info);
int PMPI_Win_get_info(MPI_Win win, MPI_Info* info) {
    return api::call(MINIMPI_HERE, win, [&] {
        MPI_Info& result = api::out(info);
        result = make_info_handle(rma::window_from(win).hints);
    });
}

MINIMPI_EXPORT(Win_get_group);
int PMPI_Win_get_group(MPI_Win win, MPI_Group* group) {
    return api::call(MINIMPI_HERE, win, [&] {
        api::out(group) = make_group_handle(rma::window_from(win).comm->group->world_ranks);
    });
}

MINIMPI_EXPORT(Win_create_errhandler);
int PMPI_Win_create_errhandler(MPI_Win_errhandler_function* function, MPI_Errhandler* errhandler) {
    return api::create_error_handler(MINIMPI_HERE, ObjectKind::window,
                                     reinterpret_cast<ErrorHandler::Function*>(function),
                                     errhandler);
}

MINIMPI_EXPORT(Win_set_errhandler);
int PMPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler errhandler) {
    return api::call(MINIMPI_HERE, win,
                     [&] { set_error_handler(rma::window_from(win), errhandler); });
}

MINIMPI_EXPORT(Win_get_errhandler);
int PMPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler* errhandler) {
    return api::get_error_handler(
        MINIMPI_HERE, win, [&] { return &rma::window_from(win); }, errhandler);
}

MINIMPI_EXPORT(Win_call_errhandler);
int PMPI_Win_call_errhandler(MPI_Win win, int errorcode) {
    return api::call_error_handler(
        MINIMPI_HERE, win, [&] { return &rma::window_from(win); }, errorcode);
}
