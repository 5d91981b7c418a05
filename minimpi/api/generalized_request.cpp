// Requests that the program itself completes.
#include "api/message_arguments.hpp"

using namespace minimpi;

namespace {

struct GeneralizedRequest : Request {
    MPI_Grequest_query_function* query;
    MPI_Grequest_free_function* free;
    MPI_Grequest_cancel_function* cancel;
    void* extra_state;
};

template <class Function, class... Arguments>
int call_back(Request& request, Function* GeneralizedRequest::* member, Arguments... arguments) {
    const auto& generalized = static_cast<GeneralizedRequest&>(request);
    if (!(generalized.*member))
        return MPI_SUCCESS;
    const Unlocked for_the_callback;
    return (generalized.*member)(generalized.extra_state, arguments...);
}

void start_generalized(Request& request) {
    request.token = control::start({control::Operation::Kind::generalized});
}

void cancel_generalized(Request& request) {
    const int error = call_back(request, &GeneralizedRequest::cancel, int{request.is_complete()});
    require_success({.error = error}, nullptr);
}

void query_generalized(Request& request) {
    MPI_Status status{};
    write_status(&status, {});
    const int error = call_back(request, &GeneralizedRequest::query, &status);
    request.outcome = {status_bytes(status), status.MPI_SOURCE, status.MPI_TAG, error,
                       status_cancelled(status)};
}

void free_generalized(Request& request) {
    request.outcome.error = call_back(request, &GeneralizedRequest::free);
}

constexpr RequestMethods generalized_methods{start_generalized, cancel_generalized, nullptr,
                                             query_generalized, free_generalized};

} // namespace

MINIMPI_EXPORT(Grequest_start);
int PMPI_Grequest_start(MPI_Grequest_query_function* query_fn, MPI_Grequest_free_function* free_fn,
                        MPI_Grequest_cancel_function* cancel_fn, void* extra_state,
                        MPI_Request* request) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        GeneralizedRequest generalized{{}, query_fn, free_fn, cancel_fn, extra_state};
        generalized.methods = &generalized_methods;
        api::hand_out<GeneralizedRequest>(request, api::Lifetime::one_use, generalized);
    });
}

MINIMPI_EXPORT(Grequest_complete);
int PMPI_Grequest_complete(MPI_Request request) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        // Not request_from: the program may have freed it already.
        Request* target = object_behind<Request>(request);
        require(target && target->methods == &generalized_methods && !target->is_complete(),
                MPI_ERR_REQUEST, "the request is not an incomplete generalized request");
        target->undeniable = true;
        complete(*target);
    });
}
