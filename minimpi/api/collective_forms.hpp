// The three entry points of a collective, and the checks of their arguments.
#pragma once

#include "api/entry.hpp"
#include "coll/algorithms.hpp"
#include "coll/engine.hpp"

#define MINIMPI_UNWRAP(...) __VA_ARGS__

// For `call` below. The arguments must be all that the schedule depends on, but for `comm`.
#define MINIMPI_REPEATS_WITH(...) coll::CallWith(&__func__[0] __VA_OPT__(, ) __VA_ARGS__)
#define MINIMPI_NEVER_REPEATS coll::Call()

// Defines MPI_Name, MPI_Iname and MPI_Name_init. `parameters` is the blocking form's list, in
// parentheses, which ends with `comm`. The rest is a statement that writes `schedule`.
#define MINIMPI_COLLECTIVE(Name, Iname, parameters, call, ...)                                     \
    MINIMPI_EXPORT(Name);                                                                          \
    int PMPI_##Name parameters {                                                                   \
        return api::run_collective(MINIMPI_HERE, comm, call,                                       \
                                   [&](coll::Schedule& schedule) { __VA_ARGS__; });                \
    }                                                                                              \
    MINIMPI_EXPORT(Iname);                                                                         \
    int PMPI_##Iname(MINIMPI_UNWRAP parameters, MPI_Request* request) {                            \
        return api::start_collective(MINIMPI_HERE, comm, request, call,                            \
                                     [&](coll::Schedule& schedule) { __VA_ARGS__; });              \
    }                                                                                              \
    MINIMPI_EXPORT(Name##_init);                                                                   \
    int PMPI_##Name##_init(MINIMPI_UNWRAP parameters, MPI_Info info, MPI_Request* request) {       \
        return api::init_collective(MINIMPI_HERE, comm, request, [&](coll::Schedule& schedule) {   \
            hints_from(info);                                                                      \
            __VA_ARGS__;                                                                           \
        });                                                                                        \
    }

namespace minimpi::api {

void run_on_handle(MPI_Comm comm, coll::Call repeated, coll::Plan plan);
[[gnu::always_inline]] inline int run_collective(Site site, MPI_Comm comm, coll::Call repeated,
                                                 coll::Plan plan) {
    return call(site, comm, [&] { run_on_handle(comm, repeated, plan); });
}
int start_collective(Site site, MPI_Comm comm, MPI_Request* request, coll::Call repeated,
                     coll::Plan plan);
int init_collective(Site site, MPI_Comm comm, MPI_Request* request, coll::Plan plan);

// Checks the root and notes it in the schedule. True on the root itself. On an
// intercommunicator, a rank whose root is MPI_PROC_NULL has no part, and its arguments mean
// nothing.
bool take_root(coll::Schedule& schedule, int root);
// Fails for MPI_IN_PLACE, so look for that first wherever it is legal.
coll::Block checked_block(const void* buffer, std::int64_t count, MPI_Datatype datatype);
void require_distinct_buffers(const void* sendbuf, const void* recvbuf, std::uint64_t bytes);

} // namespace minimpi::api
