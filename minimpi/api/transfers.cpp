// The calls that move data to and from a window.
#include "api/entry.hpp"
#include "datatype/predefined.hpp"
#include "rma/issue.hpp"

using namespace minimpi;

namespace {

MPI_Datatype predefined_only(MPI_Datatype type) {
    const Datatype& given = any_datatype_from(type);
    require(given.has(Datatype::predefined) || given.has(Datatype::parameterised), MPI_ERR_TYPE,
            "this call takes only predefined datatypes");
    return datatype::basic_type_of(given)->handle();
}

} // namespace

MINIMPI_EXPORT(Put);
[[gnu::flatten]] int PMPI_Put(const void* origin, int origin_count, MPI_Datatype origin_type,
                              int rank, MPI_Aint displacement, int target_count,
                              MPI_Datatype target_type, MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win), {rma::Action::put,
                                           {rank, displacement, target_count, target_type},
                                           {origin, origin_count, origin_type}});
    });
}

MINIMPI_EXPORT(Rput);
int PMPI_Rput(const void* origin, int origin_count, MPI_Datatype origin_type, int rank,
              MPI_Aint displacement, int target_count, MPI_Datatype target_type, MPI_Win win,
              MPI_Request* request) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win),
                   {rma::Action::put,
                    {rank, displacement, target_count, target_type},
                    {origin, origin_count, origin_type}},
                   &api::out(request));
    });
}

MINIMPI_EXPORT(Get);
[[gnu::flatten]] int PMPI_Get(void* origin, int origin_count, MPI_Datatype origin_type, int rank,
                              MPI_Aint displacement, int target_count, MPI_Datatype target_type,
                              MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win), {rma::Action::get,
                                           {rank, displacement, target_count, target_type},
                                           {},
                                           {origin, origin_count, origin_type}});
    });
}

MINIMPI_EXPORT(Rget);
int PMPI_Rget(void* origin, int origin_count, MPI_Datatype origin_type, int rank,
              MPI_Aint displacement, int target_count, MPI_Datatype target_type, MPI_Win win,
              MPI_Request* request) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win),
                   {rma::Action::get,
                    {rank, displacement, target_count, target_type},
                    {},
                    {origin, origin_count, origin_type}},
                   &api::out(request));
    });
}

MINIMPI_EXPORT(Accumulate);
[[gnu::flatten]] int PMPI_Accumulate(const void* origin, int origin_count, MPI_Datatype origin_type,
                                     int rank, MPI_Aint displacement, int target_count,
                                     MPI_Datatype target_type, MPI_Op op, MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win), {rma::Action::accumulate,
                                           {rank, displacement, target_count, target_type},
                                           {origin, origin_count, origin_type},
                                           {},
                                           op});
    });
}

MINIMPI_EXPORT(Raccumulate);
int PMPI_Raccumulate(const void* origin, int origin_count, MPI_Datatype origin_type, int rank,
                     MPI_Aint displacement, int target_count, MPI_Datatype target_type, MPI_Op op,
                     MPI_Win win, MPI_Request* request) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win),
                   {rma::Action::accumulate,
                    {rank, displacement, target_count, target_type},
                    {origin, origin_count, origin_type},
                    {},
                    op},
                   &api::out(request));
    });
}

MINIMPI_EXPORT(Get_accumulate);
[[gnu::flatten]] int PMPI_Get_accumulate(const void* origin, int origin_count,
                                         MPI_Datatype origin_type, void* result, int result_count,
                                         MPI_Datatype result_type, int rank, MPI_Aint displacement,
                                         int target_count, MPI_Datatype target_type, MPI_Op op,
                                         MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win), {rma::Action::get_accumulate,
                                           {rank, displacement, target_count, target_type},
                                           {origin, origin_count, origin_type},
                                           {result, result_count, result_type},
                                           op});
    });
}

MINIMPI_EXPORT(Rget_accumulate);
int PMPI_Rget_accumulate(const void* origin, int origin_count, MPI_Datatype origin_type,
                         void* result, int result_count, MPI_Datatype result_type, int rank,
                         MPI_Aint displacement, int target_count, MPI_Datatype target_type,
                         MPI_Op op, MPI_Win win, MPI_Request* request) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win),
                   {rma::Action::get_accumulate,
                    {rank, displacement, target_count, target_type},
                    {origin, origin_count, origin_type},
                    {result, result_count, result_type},
                    op},
                   &api::out(request));
    });
}

MINIMPI_EXPORT(Fetch_and_op);
[[gnu::flatten]] int PMPI_Fetch_and_op(const void* origin, void* result, MPI_Datatype type,
                                       int rank, MPI_Aint displacement, MPI_Op op, MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win), {rma::Action::get_accumulate,
                                           {rank, displacement, 1, predefined_only(type)},
                                           {origin, 1, type},
                                           {result, 1, type},
                                           op});
    });
}

MINIMPI_EXPORT(Compare_and_swap);
[[gnu::flatten]] int PMPI_Compare_and_swap(const void* origin, const void* compare, void* result,
                                           MPI_Datatype type, int rank, MPI_Aint displacement,
                                           MPI_Win win) {
    return api::call(MINIMPI_HERE, win, [&] {
        rma::issue(rma::window_from(win), {rma::Action::compare_and_swap,
                                           {rank, displacement, 1, predefined_only(type)},
                                           {origin, 1, type},
                                           {result, 1, type},
                                           MPI_REPLACE,
                                           compare});
    });
}
