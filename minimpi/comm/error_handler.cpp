// Counts the references to error handlers.
#include "comm/error_handler.hpp"

#include <mpi.h>

namespace minimpi {

void retain_error_handler(void* handle) {
    if (auto* handler = object_behind<ErrorHandler>(handle))
        handler->retain();
}

void release_error_handler(void* handle) {
    if (auto* handler = object_behind<ErrorHandler>(handle))
        release(handler);
}

void check_error_handler(void* handle) {
    require(handle == MPI_ERRORS_ARE_FATAL || handle == MPI_ERRORS_ABORT ||
                handle == MPI_ERRORS_RETURN || object_behind<ErrorHandler>(handle) != nullptr,
            MPI_ERR_ERRHANDLER, "the error handler is null, freed or not an error handler");
}

void set_error_handler(ErrorScope& scope, void* handle) {
    check_error_handler(handle);
    const auto* custom = object_behind<ErrorHandler>(handle);
    require(!custom || scope.is(custom->serves), MPI_ERR_ARG,
            "the error handler was made for another kind of object");
    scope.has_initial_handler = false;
    retain_error_handler(handle);
    release_error_handler(std::exchange(scope.error_handler, handle));
}

} // namespace minimpi
