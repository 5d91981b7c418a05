// What the error-handler calls of communicators and windows share.
#pragma once

#include "api/entry.hpp"
#include "core/function_ref.hpp"

namespace minimpi::api {

// Each is the whole of an MPI call. `kind` is communicator or window.
int create_error_handler(Site site, ObjectKind kind, ErrorHandler::Function* function,
                         MPI_Errhandler* result);
// `find_scope` checks the handle.
using FindScope = FunctionRef<const ErrorScope*()>;
int get_error_handler(Site site, void* handle, FindScope find_scope, MPI_Errhandler* result);
int call_error_handler(Site site, void* handle, FindScope find_scope, int code);

} // namespace minimpi::api
