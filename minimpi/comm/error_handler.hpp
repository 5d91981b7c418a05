// Who holds references to error handlers.
#pragma once

#include "core/error.hpp"

namespace minimpi {

// A handle is an MPI_Errhandler. Retaining and releasing a predefined one does nothing.
void retain_error_handler(void* handle);
void release_error_handler(void* handle);
// Fails with MPI_ERR_ERRHANDLER for a bad handle.
void check_error_handler(void* handle);
void set_error_handler(ErrorScope& scope, void* handle);

} // namespace minimpi
