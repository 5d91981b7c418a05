// Throws errors, ends the job on fatal ones, and describes each error class.
#include "core/error.hpp"

#include "control/ending.hpp"

#include <cstdarg>
#include <cstdio>
#include <mpi.h>

namespace minimpi {

void fail(int code, const char* format, ...) {
    Error error{code};
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(error.cause.data(), error.cause.size(), format, arguments);
    va_end(arguments);
    throw error;
}

void fatal(int code, const char* format, ...) {
    std::array<char, 400> message;
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(message.data(), message.size(), format, arguments);
    va_end(arguments);
    control::end_job(control::Ending::error, code, message.data());
}

void unsupported(const char* feature) {
    std::array<char, 200> message;
    std::snprintf(message.data(), message.size(), "minimpi does not support %s", feature);
    control::end_job(control::Ending::unsupported, MPI_ERR_UNSUPPORTED_OPERATION, message.data());
}

const char* error_text(int code) {
#define MINIMPI_CLASS(name, text)                                                                  \
    case name: return #name ": " text
    switch (code) {
        MINIMPI_CLASS(MPI_SUCCESS, "no error");
        MINIMPI_CLASS(MPI_ERR_BUFFER, "invalid buffer");
        MINIMPI_CLASS(MPI_ERR_COUNT, "invalid count");
        MINIMPI_CLASS(MPI_ERR_TYPE, "invalid datatype");
        MINIMPI_CLASS(MPI_ERR_TAG, "invalid tag");
        MINIMPI_CLASS(MPI_ERR_COMM, "invalid communicator");
        MINIMPI_CLASS(MPI_ERR_RANK, "invalid rank");
        MINIMPI_CLASS(MPI_ERR_REQUEST, "invalid request");
        MINIMPI_CLASS(MPI_ERR_ROOT, "invalid root");
        MINIMPI_CLASS(MPI_ERR_GROUP, "invalid group");
        MINIMPI_CLASS(MPI_ERR_OP, "invalid reduction operator");
        MINIMPI_CLASS(MPI_ERR_TOPOLOGY, "invalid topology");
        MINIMPI_CLASS(MPI_ERR_DIMS, "invalid dimensions");
        MINIMPI_CLASS(MPI_ERR_ARG, "invalid argument");
        MINIMPI_CLASS(MPI_ERR_UNKNOWN, "unknown error");
        MINIMPI_CLASS(MPI_ERR_TRUNCATE, "message truncated");
        MINIMPI_CLASS(MPI_ERR_OTHER, "an error of no other class");
        MINIMPI_CLASS(MPI_ERR_INTERN, "internal error");
        MINIMPI_CLASS(MPI_ERR_PENDING, "the request is still pending");
        MINIMPI_CLASS(MPI_ERR_IN_STATUS, "see the error in each status");
        MINIMPI_CLASS(MPI_ERR_ACCESS, "permission denied");
        MINIMPI_CLASS(MPI_ERR_AMODE, "invalid access mode");
        MINIMPI_CLASS(MPI_ERR_ASSERT, "invalid assertion");
        MINIMPI_CLASS(MPI_ERR_BAD_FILE, "invalid file name");
        MINIMPI_CLASS(MPI_ERR_BASE, "invalid base address");
        MINIMPI_CLASS(MPI_ERR_CONVERSION, "a data conversion failed");
        MINIMPI_CLASS(MPI_ERR_DISP, "invalid displacement");
        MINIMPI_CLASS(MPI_ERR_DUP_DATAREP, "the data representation exists already");
        MINIMPI_CLASS(MPI_ERR_FILE_EXISTS, "the file exists");
        MINIMPI_CLASS(MPI_ERR_FILE_IN_USE, "the file is in use");
        MINIMPI_CLASS(MPI_ERR_FILE, "invalid file");
        MINIMPI_CLASS(MPI_ERR_INFO_KEY, "the info key is too long");
        MINIMPI_CLASS(MPI_ERR_INFO_NOKEY, "no such info key");
        MINIMPI_CLASS(MPI_ERR_INFO_VALUE, "the info value is too long");
        MINIMPI_CLASS(MPI_ERR_INFO, "invalid info object");
        MINIMPI_CLASS(MPI_ERR_IO, "input or output failed");
        MINIMPI_CLASS(MPI_ERR_KEYVAL, "invalid attribute key");
        MINIMPI_CLASS(MPI_ERR_LOCKTYPE, "invalid lock type");
        MINIMPI_CLASS(MPI_ERR_NAME, "no such service name");
        MINIMPI_CLASS(MPI_ERR_NO_MEM, "out of memory");
        MINIMPI_CLASS(MPI_ERR_NOT_SAME, "arguments differ between ranks");
        MINIMPI_CLASS(MPI_ERR_NO_SPACE, "out of space");
        MINIMPI_CLASS(MPI_ERR_NO_SUCH_FILE, "no such file");
        MINIMPI_CLASS(MPI_ERR_PORT, "invalid port");
        MINIMPI_CLASS(MPI_ERR_QUOTA, "quota exceeded");
        MINIMPI_CLASS(MPI_ERR_READ_ONLY, "the file is read-only");
        MINIMPI_CLASS(MPI_ERR_RMA_ATTACH, "the memory cannot be attached");
        MINIMPI_CLASS(MPI_ERR_RMA_CONFLICT, "conflicting accesses to a window");
        MINIMPI_CLASS(MPI_ERR_RMA_RANGE, "the access lies outside the window");
        MINIMPI_CLASS(MPI_ERR_RMA_SHARED, "the memory cannot be shared");
        MINIMPI_CLASS(MPI_ERR_RMA_SYNC, "wrong synchronisation of a window");
        MINIMPI_CLASS(MPI_ERR_SERVICE, "invalid service");
        MINIMPI_CLASS(MPI_ERR_SIZE, "invalid size");
        MINIMPI_CLASS(MPI_ERR_SPAWN, "processes could not be started");
        MINIMPI_CLASS(MPI_ERR_UNSUPPORTED_DATAREP, "unsupported data representation");
        MINIMPI_CLASS(MPI_ERR_UNSUPPORTED_OPERATION, "unsupported operation");
        MINIMPI_CLASS(MPI_ERR_WIN, "invalid window");
        MINIMPI_CLASS(MPI_ERR_RMA_FLAVOR, "the window is of the wrong flavour");
        MINIMPI_CLASS(MPI_ERR_PROC_ABORTED, "a peer has aborted");
        MINIMPI_CLASS(MPI_ERR_VALUE_TOO_LARGE, "the value is too large to store");
        MINIMPI_CLASS(MPI_ERR_SESSION, "invalid session");
        MINIMPI_CLASS(MPI_ERR_ERRHANDLER, "invalid error handler");
        MINIMPI_CLASS(MPI_ERR_ABI, "the binary interface does not match");
    default: return nullptr;
    }
#undef MINIMPI_CLASS
}

} // namespace minimpi
