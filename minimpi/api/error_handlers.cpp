// The calls that make, query, run and free error handlers.
#include "api/error_handlers.hpp"

#include "comm/communicator.hpp"
#include "comm/error_handler.hpp"

namespace minimpi::api {

int create_error_handler(Site site, ObjectKind kind, ErrorHandler::Function* function,
                         MPI_Errhandler* result) {
    return call(site, nullptr, [&] {
        require(function != nullptr, MPI_ERR_ARG, "the function is null");
        MPI_Errhandler& handle = out(result);
        auto* handler = create<ErrorHandler>();
        handler->function = function;
        handler->serves = kind;
        handle = reinterpret_cast<MPI_Errhandler>(handler);
    });
}

int get_error_handler(Site site, void* handle, FindScope find_scope, MPI_Errhandler* result) {
    return call(site, handle, [&] {
        out(result) = static_cast<MPI_Errhandler>(find_scope()->error_handler);
        retain_error_handler(*result);
    });
}

// The call itself succeeds if the handler returns.
int call_error_handler(Site site, void* handle, FindScope find_scope, int code) {
    return call(site, handle, [&] {
        find_scope();
        const Unlocked for_the_handler;
        raise(site.function, handle, Error{code, {"the program raised this error"}});
    });
}

} // namespace minimpi::api

using namespace minimpi;

MINIMPI_EXPORT(Comm_create_errhandler);
int PMPI_Comm_create_errhandler(MPI_Comm_errhandler_function* function,
                                MPI_Errhandler* errhandler) {
    return api::create_error_handler(MINIMPI_HERE, ObjectKind::communicator,
                                     reinterpret_cast<ErrorHandler::Function*>(function),
                                     errhandler);
}

MINIMPI_EXPORT(Comm_set_errhandler);
int PMPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler errhandler) {
    return api::call(MINIMPI_HERE, comm,
                     [&] { set_error_handler(communicator_from(comm), errhandler); });
}

MINIMPI_EXPORT(Comm_get_errhandler);
int PMPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler* errhandler) {
    return api::get_error_handler(
        MINIMPI_HERE, comm, [&] { return &communicator_from(comm); }, errhandler);
}

MINIMPI_EXPORT(Comm_call_errhandler);
int PMPI_Comm_call_errhandler(MPI_Comm comm, int errorcode) {
    return api::call_error_handler(
        MINIMPI_HERE, comm, [&] { return &communicator_from(comm); }, errorcode);
}

MINIMPI_EXPORT(Errhandler_free);
int PMPI_Errhandler_free(MPI_Errhandler* errhandler) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] {
        check_error_handler(api::out(errhandler));
        release_error_handler(std::exchange(*errhandler, MPI_ERRHANDLER_NULL));
    });
}
