// How an MPI call fails: code throws an Error, and the entry point hands it to the error handler.
#pragma once

#include "core/object.hpp"

#include <array>

namespace minimpi {

// The base of communicators and windows: what errors are raised on.
struct ErrorScope : Object {
    void* handle = nullptr;        // the MPI_Comm or MPI_Win that the program knows
    void* error_handler = nullptr; // an MPI_Errhandler: predefined, or the address of ErrorHandler
    bool has_initial_handler = true;
};

// A handler that the program made.
struct ErrorHandler : Object {
    static constexpr ObjectKind object_kind = ObjectKind::error_handler;
    using Function = void(void* address_of_handle, int* code, ...);
    Function* function = nullptr;
    ObjectKind serves = ObjectKind::communicator; // or window
};

struct Error {
    int code = 0; // an MPI error class
    std::array<char, 200> cause{};
    void* raise_on = nullptr; // a handle, for calls that name no communicator or window
};

// Throws an Error, as in fail(MPI_ERR_RANK, "rank %d is not below %d", rank, size).
[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]] void fail(int code, const char* format, ...);

inline void require(bool condition, int code, const char* cause) {
    if (!condition) [[unlikely]]
        fail(code, "%s", cause);
}

// Both end the whole job, whatever the error handler.
[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]] void fatal(int code, const char* format, ...);
[[noreturn, gnu::cold]] void unsupported(const char* feature);

// Null if the code is not an error class.
const char* error_text(int code);

} // namespace minimpi
