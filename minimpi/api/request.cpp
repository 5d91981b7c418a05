// Starts, cancels and frees requests.
#include "p2p/request.hpp"

#include "api/entry.hpp"

using namespace minimpi;

namespace {

Request& existing_request(MPI_Request handle) {
    Request* request = request_from(handle);
    require(request != nullptr, MPI_ERR_REQUEST, "the request is MPI_REQUEST_NULL");
    return *request;
}

void start_inactive(Request& request) try {
    require(request.persistent, MPI_ERR_REQUEST, "the request is not persistent");
    require(request.state == Request::State::inactive, MPI_ERR_REQUEST,
            "the request is active already");
    start(request);
} catch (Error& error) {
    error.raise_on = request.scope ? request.scope->handle : nullptr;
    throw;
}

int start_persistent(api::Site site, MPI_Request* handles, int count) {
    return api::call(site, nullptr, [&] {
        for (MPI_Request handle : api::array(handles, count))
            start_inactive(existing_request(handle));
    });
}

} // namespace

MINIMPI_EXPORT(Start);
int PMPI_Start(MPI_Request* request) {
    return start_persistent(MINIMPI_HERE, request, 1);
}

MINIMPI_EXPORT(Startall);
int PMPI_Startall(int count, MPI_Request handles[]) {
    return start_persistent(MINIMPI_HERE, handles, count);
}

MINIMPI_EXPORT(Cancel);
int PMPI_Cancel(MPI_Request* request) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        Request& target = existing_request(api::out(request));
        require(target.methods && target.methods->cancel, MPI_ERR_REQUEST,
                "a request of this kind cannot be cancelled");
        if (target.state != Request::State::inactive)
            target.methods->cancel(target);
    });
}

MINIMPI_EXPORT(Request_free);
int PMPI_Request_free(MPI_Request* request) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        Request& target = existing_request(api::out(request));
        *request = MPI_REQUEST_NULL;
        require_success({.error = free_request(target)}, nullptr);
    });
}
