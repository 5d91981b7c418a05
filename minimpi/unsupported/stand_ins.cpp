// A weak definition of every function of the standard. The linker keeps those that have no real
// one.
//
// So this file must be an object of its own, outside unity batches. Its functions need no
// relocation, and cost nothing when the library is loaded or a rank is forked.
#include "api/entry.hpp"

namespace {

// Each stand-in raises its error on its parameter of one of these names, if it has one.
constexpr std::nullptr_t comm = nullptr;
constexpr std::nullptr_t win = nullptr;

void* handle_among(auto communicator, auto window) {
    if constexpr (std::is_same_v<decltype(window), MPI_Win>)
        return window;
    else if constexpr (std::is_same_v<decltype(communicator), MPI_Comm>)
        return communicator;
    else
        return nullptr;
}

// Only an int can carry the error code.
template <class Result>
Result result_for(int code) {
    if constexpr (std::is_same_v<Result, int>)
        return code;
    else
        return {};
}

} // namespace

// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)
#define MINIMPI_FUNCTION(result, name, parameters)                                                 \
    extern "C" [[gnu::weak]] result PMPI_##name parameters {                                       \
        return result_for<result>(minimpi::api::refuse(MINIMPI_HERE, handle_among(comm, win)));    \
    }                                                                                              \
    extern "C" [[gnu::weak, gnu::alias("PMPI_" #name)]] decltype(PMPI_##name) MPI_##name;
#include <mpi/functions.h> // NOLINT(readability-duplicate-include): mpi.h walks it for declarations
// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)
