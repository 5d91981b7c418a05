// Tests a request without freeing it.
#include "api/entry.hpp"
#include "p2p/completion.hpp"

using namespace minimpi;

MINIMPI_EXPORT(Request_get_status);
int PMPI_Request_get_status(MPI_Request request, int* flag, MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const RequestSet requests({&request, 1});
        poll_once();
        api::out(flag) = requests.test_all();
        if (!requests.has_active()) {
            write_empty_status(status);
        } else if (*flag) {
            Request& completed = *request_from(request);
            const Outcome outcome = reveal(completed);
            write_status(status, outcome);
            require_success(outcome, completed.scope);
        }
    });
}
