// The error handlers of communicators.
#include "api/entry.hpp"
#include "comm/communicator.hpp"
#include "comm/error_handler.hpp"

using namespace minimpi;

MINIMPI_EXPORT(Comm_create_errhandler);
int PMPI_Comm_create_errhandler(MPI_Comm_errhandler_function* function,
                                MPI_Errhandler* errhandler) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        require(function != nullptr, MPI_ERR_ARG, "the function is null");
        MPI_Errhandler& handle = api::out(errhandler);
        auto* handler = create<ErrorHandler>();
        handler->function = reinterpret_cast<decltype(handler->function)>(function);
        handle = reinterpret_cast<MPI_Errhandler>(handler);
    });
}

MINIMPI_EXPORT(Comm_set_errhandler);
int PMPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler errhandler) {
    return api::call(MINIMPI_HERE, comm,
                     [&] { set_error_handler(communicator_from(comm), errhandler); });
}

MINIMPI_EXPORT(Comm_get_errhandler);
int PMPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler* errhandler) {
    return api::call(MINIMPI_HERE, comm, [&] {
        api::out(errhandler) = static_cast<MPI_Errhandler>(communicator_from(comm).error_handler);
        retain_error_handler(*errhandler);
    });
}

MINIMPI_EXPORT(Errhandler_free);
int PMPI_Errhandler_free(MPI_Errhandler* errhandler) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        check_error_handler(api::out(errhandler));
        release_error_handler(std::exchange(*errhandler, MPI_ERRHANDLER_NULL));
    });
}
